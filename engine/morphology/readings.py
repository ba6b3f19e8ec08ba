"""The morphology run backwards: what a form may be a form of, and how likely given forms are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.agreement.features import CLOSED
from engine.learning.choice import probabilities
from engine.lexicon.lexicon import WELL_KNOWN
from engine.lexicon.spelling import compose, fold
from engine.lexicon.tags import Tags
from engine.morphology.line import Line
from engine.morphology.model import Morphology
from engine.morphology.surface import Source
from engine.ud.tree import Tree

UNOFFERED = 1e-4
"""The probability of a form that is not among a word's candidates."""
UNGUESSED = 0.05
"""The same where all the candidates are guesses, so that the word may well be irregular."""
_CELLS = 0.005
"""A lemma is inflected for the cells that have at least this share of its word class."""


class Reading(NamedTuple):
    """A folded lemma with tags under which it has some form."""

    lemma: str
    tags: Tags
    seen: int
    """How often the treebank has it; 0 if the form was derived."""


class WeighedForm(NamedTuple):
    """The probability of a word's form, and the form that the model would have written."""

    probability: float
    best: str


class Analyser:
    """Reads forms with one morphology. Keep it, since it builds an index."""

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology

    @cached_property
    def _seen(self) -> Mapping[str, list[Reading]]:
        index = defaultdict(list)
        for lemma, tags, form, seen in self.morphology.lexicon:
            index[form].append(Reading(lemma, tags, seen))
        return dict(index)

    @cached_property
    def _cells(self) -> Mapping[str, list[Tags]]:
        counts: dict[str, Counter[Tags]] = defaultdict(Counter)
        for _, tags, _, seen in self.morphology.lexicon:
            counts[tags.upos][tags] += seen
        return {
            upos: [tags for tags in cells if cells[tags] >= _CELLS * cells.total()] for upos, cells in counts.items()
        }

    def readings(self, form: str, upos: str, lemmas: Iterable[str] = ()) -> list[Reading]:
        """Read a form without its context: as the treebank has it, or as its lemma would be inflected.

        `lemmas` are further lemmas to try, such as a tagger's. A common function word has shown all its readings.
        """
        folded, inflector = fold(form), self.morphology.inflector
        found = {each[:2]: each for each in self._seen.get(folded, ()) if each.tags.upos == upos}
        settled = upos in CLOSED and sum(each.seen for each in found.values()) >= WELL_KNOWN
        for lemma in () if settled else dict.fromkeys([*(lemma for lemma, _ in found), *map(fold, lemmas)]):
            for tags in self._cells.get(upos, ()):
                menu = inflector.known_menu(lemma, tags)
                if (lemma, tags) not in found and menu.forms[0] == folded:
                    found[lemma, tags] = Reading(lemma, tags, 0)
        return sorted(found.values(), key=lambda each: -each.seen)

    def weigh(self, items: Sequence[tuple[Tree, Sequence[int], Sequence[str]]]) -> list[list[WeighedForm]]:
        """For each tree, order and forms in that order: each form's probability, given its tags and its neighbours."""
        inflector = self.morphology.inflector
        lines = [Line(tree, order) for tree, order, _ in items]
        self.morphology.completer.complete(lines)
        weighed = []
        for line, menus, (_, _, forms) in zip(lines, self.morphology.menus(lines), items, strict=True):
            folded = [*map(fold, forms), ""]
            choices = [
                inflector.choice(line, at, menu, folded[at - 1], folded[at + 1]) for at, menu in enumerate(menus)
            ]
            row = []
            for menu, scores, form in zip(menus, inflector.chooser.scores(choices), folded, strict=False):
                shares = dict(zip(menu.forms, probabilities(scores), strict=True))
                least = UNOFFERED if any(menu.seen) or Source.TABLE in menu.sources else UNGUESSED
                row.append(WeighedForm(max(shares.get(form, 0), least), compose(max(shares, key=shares.__getitem__))))
            weighed.append(row)
        return weighed
