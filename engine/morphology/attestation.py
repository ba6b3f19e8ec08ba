"""What a list of words says of the guesses for one form: whether each is about as common as that form should be."""

from collections.abc import Mapping, Set
from math import log10
from typing import NamedTuple

from engine.lexicon.edits import EditTable
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.tags import Tags
from engine.lexicon.word_list import WordList

UNLISTED = "unlisted"
"""The measure of a guess that the list lacks."""
_TOO_RARE = 0.25
"""The factor on a guess for each power of ten, past the first, by which it is rarer than expected."""


class Attested(NamedTuple):
    """Frequencies are powers of ten. `least` is that of the list's rarest words, which a missing one may have too."""

    zipfs: Mapping[str, float]
    expected: float = 0.0
    least: float = 0.0

    @classmethod
    def of(cls, words: WordList | None, edits: EditTable, lemma: str, tags: Tags, guesses: Set[str]) -> "Attested":
        """A form is expected to be as much rarer than its lemma as its tags are rarer than the commonest ones.

        The list says nothing of a guess that is the word's form in another cell.
        """
        if not words:
            return cls({})
        bare, lexicon = edits.bare(lemma), edits.lexicon
        elsewhere = {bare}.union(*(forms for cell, forms in lexicon.paradigm(lemma).items() if cell != tags))
        share = (len(lexicon.lemmas_by_tags.get(tags, ())) + 1) / (lexicon.most_lemmas.get(tags.upos, 0) + 1)
        zipfs = {form: words.zipf(form) for form in sorted(guesses - elsewhere)}
        return cls(zipfs, words.zipf(bare) + log10(share), words.least)

    def _shortfall(self, form: str) -> float:
        return max(0, self.expected - (self.zipfs[form] or self.least - 1))

    def checked(self, shares: Mapping[str, float]) -> dict[str, float]:
        """Move the shares of guesses that are too rare to those that are not."""
        kept = {form: shares[form] * _TOO_RARE ** max(0, self._shortfall(form) - 1) for form in self.zipfs}
        whole = sum(map(shares.__getitem__, kept))
        return {form: share * whole / sum(kept.values()) for form, share in kept.items()}

    def measures(self, form: str, lexicon: Lexicon) -> list[tuple[str, float]]:
        """What the choice among the forms may weigh."""
        if form not in self.zipfs:
            return []
        if not (zipf := self.zipfs[form]):
            return [(UNLISTED, min(self._shortfall(form), 3) / 1.5)]
        return [
            ("listed, as another lemma" if form in lexicon.paradigms else "listed", 0.5),
            ("listed, commoner than expected", max(0, zipf - max(self.expected, self.least) - 0.5)),
            ("listed, rarer than expected", max(0, self._shortfall(form) - 0.5)),
        ]
