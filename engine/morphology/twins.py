"""Tokens that also count under other tags than the treebank's: those that agreement would give them.

A treebank tags a form for what it shows, so French *l'* has no gender, and the *el* of *el agua* is masculine. A typed
tree gets the gender of the noun, and these forms must be found under that too. Likewise, where sources give one pronoun
different lemmas, each lemma gets all its forms.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from engine.lexicon.tags import TYPO, Tags, features, values
from engine.morphology.line import Line, Written

_Pronoun = tuple[str, str]
"""A form without what a hyphen joins before it, and its person."""
_Spellings = Mapping[_Pronoun, Mapping[tuple[str, ...], tuple[str, Tags]]]


def _with_gender(tags: Tags, gender: str) -> Tags:
    pairs = [*(pair for pair in features(tags.feats) if not pair.startswith("Gender=")), f"Gender={gender}"]
    return tags._replace(feats="|".join(sorted(pairs, key=lambda pair: pair.partition("=")[0].lower())))


def _twins(
    line: Line, cells: Mapping[str, Counter[Tags]], genders: Sequence[str], random: Random
) -> Iterator[tuple[int, str, Tags]]:
    for at, (tags, head) in enumerate(zip(line.tags, line.heads, strict=True)):
        own, wanted = values(tags).get("Gender"), None
        if tags.upos == "PRON" and not own:
            wanted = random.choice(genders)
        elif head is not None and line.words[at].deprel in ("det", "amod", "nmod:poss") and tags.upos in ("DET", "ADJ"):
            wanted = (
                values(line.tags[head]).get("Gender") if not own or (tags.upos == "DET" and head == at + 1) else None
            )
        if wanted and wanted != own and TYPO not in line.words[at].feats:
            seen, twin = cells[line.lemmas[at]], _with_gender(tags, wanted)
            if seen[twin] > 1:
                yield at, line.lemmas[at], twin


def _pronouns(written: Written) -> Iterator[tuple[int, _Pronoun]]:
    for at, (tags, form) in enumerate(zip(written.line.tags, written.folded, strict=True)):
        if tags.upos == "PRON" and (person := values(tags).get("Person")):
            yield at, (form.rpartition("-")[2], person)


def _spellings(treebank: Sequence[Written]) -> _Spellings:
    """The commonest lemma and tags of each personal pronoun in each source, with the rare ones left out."""
    counts = Counter(
        (key, each.style, each.line.lemmas[at], each.line.tags[at]) for each in treebank for at, key in _pronouns(each)
    )
    found: dict[_Pronoun, dict[tuple[str, ...], tuple[str, Tags]]] = defaultdict(dict)
    for (key, source, lemma, tags), count in counts.most_common():
        if count > 1:
            found[key].setdefault(source, (lemma, tags))
    return found


def _renamed(written: Written, spellings: _Spellings) -> Iterator[tuple[int, str, Tags]]:
    for at, key in _pronouns(written):
        others = dict(each for source, each in spellings.get(key, {}).items() if source != written.style)
        yield from ((at, lemma, tags) for lemma, tags in others.items() if lemma != written.line.lemmas[at])


def with_twins(treebank: Sequence[Written], seed: int) -> list[Written]:
    """Give a word the gender of its noun, and a pronoun any gender, where its lemma has such a cell."""
    cells: dict[str, Counter[Tags]] = defaultdict(Counter)
    for written in treebank:
        for lemma, tags in zip(written.line.lemmas, written.line.tags, strict=True):
            cells[lemma][tags] += 1
    genders = sorted({gender for each in cells.values() for tags in each if (gender := values(tags).get("Gender"))})
    random = Random(seed)
    spellings = _spellings(treebank)
    return [
        replace(
            each, twins=(*(_twins(each.line, cells, genders, random) if genders else ()), *_renamed(each, spellings))
        )
        for each in treebank
    ]
