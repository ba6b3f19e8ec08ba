"""The forms that a lemma may take with given tags: those seen, and guesses by edits, analogy and the seq2seq."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.learning.choice import Option
from engine.lexicon.edits import EditTable, edit_between, mixture
from engine.lexicon.lexicon import WELL_KNOWN
from engine.lexicon.phonotactics import Phonotactics
from engine.lexicon.spelling import is_opaque
from engine.lexicon.tags import Tags, differences
from engine.morphology.surface import Source

Shares = Mapping[str, float]

SEQ2SEQ_WEIGHT = 3.0
"""Against 1 for the edit table and 1 for analogy."""
_GUESS_COUNT = 0.5
"""All guesses together count as much as this many sightings."""
_SETTLED = 0.012
"""A known word is offered no guesses if its chance of a new form is below this."""
_MAX_GUESSES = 6
_MAX_SEEN = 24
_NEAR_CELLS = 4
_NEGLIGIBLE = 0.003


class Menu(NamedTuple):
    """The candidate forms of one lemma with one set of tags, in parallel lists."""

    forms: list[str]
    sources: list[Source]
    seen: list[int]
    options: list[Option]


def _single(form: str, source: Source, seen: int = 0) -> Menu:
    return Menu([form], [source], [seen], [Option(())])


class Candidates:
    """Gathers what the lexicon, the edit table, analogy and the seq2seq propose."""

    def __init__(self, edits: EditTable) -> None:
        self.edits, self.lexicon = edits, edits.lexicon
        self.phonotactics = Phonotactics(self.lexicon)

    def menu(self, lemma: str, tags: Tags, seen: Mapping[str, int], neural: Shares) -> Menu:
        """List the likely forms, given the counts in `seen` and the seq2seq's guesses in `neural`."""
        total = sum(seen.values())
        if total >= WELL_KNOWN or total * _SETTLED > self.lexicon.novelty.get(tags.upos, 1) or is_opaque(lemma):
            return self.seen_only(lemma, tags, seen)
        # Treebanks disagree on whether "their" is a lemma or a form of "they".
        if not total and (lemma, tags) in self.lexicon.pronouns:
            return _single(lemma, Source.LEMMA)
        near, bare = self._near_cells(lemma, tags), self.edits.bare(lemma)
        kin = [(self.edits.kinship(tags, cell), cell, form) for cell, form in near]
        syncretic = {form: self.edits.syncretism.chance(tags, cell) for cell, form in reversed(near)}
        edited = self.edits.guess(lemma, tags)
        analogous = mixture((weight, self.edits.by_analogy(lemma, cell, form, tags)) for weight, cell, form in kin)
        borrowed = mixture((weight, {form: 1.0}) for weight, _, form in kin)
        guessed = mixture([(1, edited), (1, analogous), (SEQ2SEQ_WEIGHT, neural)])
        guessed = mixture([(1, guessed), (0.03 + max(syncretic.values(), default=0), borrowed), (0.01, {bare: 1.0})])
        varied = self.edits.variants(lemma, tags.upos, _ranked(seen or guessed)[0])
        guessed = mixture([(1, guessed), (0.1, varied)])
        shares = mixture([(1, seen), (_GUESS_COUNT, guessed)])
        ranked = _ranked(shares)
        likely = [form for form in ranked[:_MAX_GUESSES] if shares[form] >= _NEGLIGIBLE * shares[ranked[0]]]
        forms = [form for form in ranked if form in seen or form in likely]

        regime = "unseen" if not total else "rare"
        proposers = (
            (Source.LEXICON, seen),
            (Source.OTHER_TAGS, borrowed),
            (Source.SEQ2SEQ, neural),
            (Source.ANALOGY, analogous),
            (Source.EDITS, edited),
            (Source.ANALOGY, varied),
        )
        sources = [next((source for source, offer in proposers if form in offer), Source.LEMMA) for form in forms]
        if len(forms) == 1:
            return _single(forms[0], sources[0], total)
        options = []
        for form in forms:
            measures = [
                (f"{regime}: guess", math.log(guessed.get(form, 0) + 0.01) / 3),
                (f"{regime}: analogy", analogous.get(form, 0)),
                (f"{regime}: seen", float(form in seen)),
                (f"{regime}: syncretic", syncretic.get(form, 0)),
                (f"{regime}: variant", varied.get(form, 0) ** 0.5),
                *((f"{regime}: {name}", 1.0) for name in _sameness(tags, form, near)),
            ]
            if form not in seen and form not in syncretic:
                measures += self.phonotactics.oddness(lemma, bare, form)
            aspects = self._aspects(lemma, tags, form, form in seen)
            options.append(Option(aspects, math.log(shares[form]), tuple(measures)))
        return Menu(forms, sources, [seen.get(form, 0) for form in forms], options)

    def seen_only(self, lemma: str, tags: Tags, seen: Mapping[str, int]) -> Menu:
        """List the forms seen, or else the lemma."""
        if not seen:
            return _single(self.edits.bare(lemma), Source.LEMMA)
        if len(seen) == 1:
            return _single(next(iter(seen)), Source.LEXICON, sum(seen.values()))
        forms = [form for form in _ranked(seen)[:_MAX_SEEN] if seen[form] >= _NEGLIGIBLE * max(seen.values())]
        options = [
            Option(self._aspects(lemma, tags, form, True), math.log(seen[form] / seen[forms[0]])) for form in forms
        ]
        return Menu(forms, [Source.LEXICON] * len(forms), [seen[form] for form in forms], options)

    def backed_off(self, lemma: str, tags: Tags) -> Menu:
        """List the forms seen with these tags, or else take the one seen with the most similar tags."""
        seen = self.lexicon.forms(lemma, tags)
        near = [] if seen else self._near_cells(lemma, tags)
        return _single(near[0][1], Source.OTHER_TAGS) if near else self.seen_only(lemma, tags, seen)

    def _near_cells(self, lemma: str, tags: Tags) -> list[tuple[Tags, str]]:
        """Find the lemma's most similar other cells, each with its commonest form."""
        paradigm = self.lexicon.paradigm(lemma)
        cells = sorted(
            (cell for cell in paradigm if cell != tags),
            key=lambda cell: (-self.edits.kinship(tags, cell), -sum(paradigm[cell].values())),
        )
        return [(cell, max(paradigm[cell], key=paradigm[cell].__getitem__)) for cell in cells[:_NEAR_CELLS]]

    def _aspects(self, lemma: str, tags: Tags, form: str, attested: bool) -> tuple[str, ...]:
        """Describe a form. A guess is not named: its weights would only learn the one training word by heart."""
        edit = edit_between(self.edits.bare(lemma), form)
        return (
            *([f"{lemma} → {form}"] if attested else []),
            f"{tags.upos} {edit.cut_front}- → {edit.add_front}-",
            f"{tags.upos} -{edit.cut_back} → -{edit.add_back}",
            f"{tags.upos} in -{form[-1:]}",
        )


def _ranked(shares: Shares) -> list[str]:
    return sorted(shares, key=lambda form: (-shares[form], form))


def _sameness(tags: Tags, form: str, near: Sequence[tuple[Tags, str]]) -> list[str]:
    """Say how the tags differ under which the lemma has this form already: some attributes leave a form as it is."""
    for cell, known in near:
        if known == form:
            return [
                f"same form as a {tags.upos}",
                *(f"{tags.upos} of other {name}" for name in differences(tags, cell)),
            ]
    return []
