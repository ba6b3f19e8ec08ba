"""Trees as linguists type them: textbook sentences, hard forms, and treebank trees without their agreement features."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import sentences, treebank_file
from benchmarks.tables import table
from engine import Sentence, Settings, evaluate, load_model, realize, realize_all
from engine.agreement.hiding import without_agreement
from engine.realization import Realization, complete

DATA = Path(__file__).parents[1] / "tests" / "data"
KINDS = ("plain", "wh", "order", "clitics", "agreement", "sandhi", "irregular", "crossing")
SPARSE = ("en", "es", "fr", "hi", "pt", "ru")
_SENTENCES = 500


def _comments(sentence: Sentence, *keys: str) -> list[str]:
    pairs = (comment.lstrip("# ").partition(" = ") for comment in sentence.comments)
    return [value for key, _, value in pairs if key in keys]


def accepted(sentence: Sentence) -> list[str]:
    """The right outputs for a textbook sentence."""
    return _comments(sentence, "text", "also")


def holds(path: Path) -> bool:
    """Whether the output for a file's one tree has the form that its comment asks for."""
    [sentence] = sentences(path)
    [model], [wanted] = _comments(sentence, "model"), _comments(sentence, "holds")
    return any(each in realize(sentence, model).text for each in wanted.split(" | "))


def textbook_table() -> Iterator[str]:
    """How many come out exactly right, by language and kind."""
    right: Counter[tuple[str, str]] = Counter()
    total: Counter[tuple[str, str]] = Counter()
    paths = sorted(DATA.glob("textbook/*.conllu"))
    for path in paths:
        for result in realize_all(sentences(path), path.stem, k=5):
            assert isinstance(result, Realization)
            [kind], texts = _comments(result.sentence, "kind"), accepted(result.sentence)
            outcomes = {kind: result.text in texts}
            if kind == "crossing":
                outcomes["crossing, in 5 best"] = any(each.text in texts for each in result.candidates)
            else:
                outcomes["all of these"] = outcomes[kind]
            for row in (path.stem, "all"):
                total.update((row, column) for column in outcomes)
                right.update((row, column) for column, met in outcomes.items() if met)
    columns = [*KINDS[:-1], "all of these", "crossing", "crossing, in 5 best"]
    rows = (
        [row, *(f"{right[row, column]}/{total[row, column]}" if total[row, column] else "" for column in columns)]
        for row in [*(path.stem for path in paths), "all"]
    )
    return table(["model", *columns], rows)


def forms_table() -> Iterator[str]:
    """Which of the trees with a hard form come out right."""
    outcomes = {path.stem.replace("_", " "): holds(path) for path in sorted(DATA.glob("faults/forms/*.conllu"))}
    wrong = ", ".join(name for name, met in outcomes.items() if not met)
    return table(["wrong", "right"], [[wrong or "none", f"{sum(outcomes.values())} of {len(outcomes)}"]])


def sparse_table() -> Iterator[str]:
    """BLEU with all features and without those of agreement, and how many words of the full dev trees gain one."""

    def row(name: str) -> list[object]:
        model, test = load_model(name), sentences(treebank_file(name, "test"))[:_SENTENCES]
        full, sparse = (
            evaluate(each, model).bleu for each in (test, [without_agreement(one, "PronType") for one in test])
        )
        dev = complete(sentences(treebank_file(name, "dev")), model, Settings())
        gaining = sum(len({each.word for each in done.supplied}) for done in dev)
        return [name, full, sparse, full - sparse, f"{gaining / sum(len(done.sentence.tree) for done in dev):.2%}"]

    return table(["model", "full trees", "sparse trees", "lost", "dev words that gain a feature"], map(row, SPARSE))
