"""Tokens that also count under other tags than the treebank's: those that agreement would give them.

A treebank tags a form for what it shows, so French *l'* has no gender, and the *el* of *el agua* is masculine. A typed
tree gets the gender of the noun, and these forms must be found under that too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from engine.lexicon.tags import TYPO, Tags, features, values
from engine.morphology.line import Line, Written


def _with_gender(tags: Tags, gender: str) -> Tags:
    pairs = [*(pair for pair in features(tags.feats) if not pair.startswith("Gender=")), f"Gender={gender}"]
    return tags._replace(feats="|".join(sorted(pairs, key=lambda pair: pair.partition("=")[0].lower())))


def _twins(
    line: Line, cells: Mapping[str, Counter[Tags]], genders: Sequence[str], random: Random
) -> Iterator[tuple[int, Tags]]:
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
                yield at, twin


def with_twins(treebank: Sequence[Written], seed: int) -> list[Written]:
    """Give a word the gender of its noun, and a pronoun any gender, where its lemma has such a cell."""
    cells: dict[str, Counter[Tags]] = defaultdict(Counter)
    for written in treebank:
        for lemma, tags in zip(written.line.lemmas, written.line.tags, strict=True):
            cells[lemma][tags] += 1
    genders = sorted({gender for each in cells.values() for tags in each if (gender := values(tags).get("Gender"))})
    random = Random(seed)
    return [
        replace(each, twins=tuple(_twins(each.line, cells, genders, random)) if genders else ()) for each in treebank
    ]
