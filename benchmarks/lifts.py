"""Crossing arcs on dev data: how many of the lifts are found, and what they add to BLEU."""

from collections.abc import Iterator

from benchmarks.data import dev_sentences
from benchmarks.tables import table
from engine.evaluation import metrics
from engine.models import bundled_model, bundled_names
from engine.realization import Realization, realize_all
from engine.settings import Settings
from engine.ud.projectivity import lifts


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else ""


def _row(name: str) -> list[object]:
    wanted = made = right = 0
    outputs, originals = [], []
    for result in realize_all(dev_sentences(name), bundled_model(name), Settings(inflect="none")):
        if isinstance(result, Realization) and (original := result.sentence.reference):
            tree = result.sentence.tree
            true = set(lifts(tree, original.order))
            wanted, made = wanted + len(true), made + len(result.best.lifts)
            right += len(true.intersection(result.best.lifts))
            outputs.append(" ".join(tree.words[word].lemma for word in result.best.order))
            originals.append(" ".join(tree.words[word].lemma for word in original.order))
    return [
        name,
        f"{wanted:,}",
        f"{made:,}",
        _share(right, made),
        _share(right, wanted),
        metrics.bleu(outputs, originals),
    ]


def lifts_table() -> Iterator[str]:
    header = ["model", "lifts in the originals", "lifts made", "precision", "recall", "lemma BLEU"]
    return table(header, map(_row, bundled_names()))
