"""How common a word is in a large body of text. That tells the guess *jueces* from the guess *juezes*.

The list has no lemmas and no tags. A word is kept as a hash, so the list is small, and cannot be read out.

>>> words = WordList.of({"Oxen": 2.5e-6})
>>> words.zipf("oxen"), words.zipf("oxes")
(3.5, 0.0)
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import log10
from typing import ClassVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.learning.corpus import Corpus
from engine.lexicon.spelling import fold
from engine.progress import Progress
from engine.sections import stored
from engine.sections.section import Section

_STEPS = 2
"""Frequencies are kept to half a power of ten."""


def _hash(folded: str) -> int:
    """With 30 bits, about one in 3,000 of the words that a long list lacks passes for another."""
    return crc32(folded.encode(errors="surrogatepass")) >> 2


@dataclass(frozen=True, eq=False)
class WordList:
    """The section `words`: sorted hashes, and a band of frequency for each."""

    VERSION: ClassVar[int] = 1
    hashes: NDArray[np.uint32]
    bands: NDArray[np.uint8]

    @classmethod
    def of(cls, frequencies: Mapping[str, float]) -> "WordList":
        """Take each word's share of all tokens."""
        rising = sorted(frequencies, key=frequencies.__getitem__)
        bands = {_hash(fold(word)): max(1, round(_STEPS * log10(frequencies[word] * 1e9))) for word in rising}
        hashes = sorted(bands)
        return cls(np.array(hashes, np.uint32), np.array([bands[each] for each in hashes], np.uint8))

    def zipf(self, folded: str) -> float:
        """The power of ten of a word's tokens in a billion (van Heuven et al. 2014), or 0 if the list lacks it."""
        wanted = np.uint32(_hash(folded))
        place = int(self.hashes.searchsorted(wanted))
        return self.bands.item(place) / _STEPS if place < len(self.hashes) and self.hashes[place] == wanted else 0.0

    @cached_property
    def least(self) -> float:
        """The same for the rarest of its words."""
        return int(self.bands.min(initial=255)) / _STEPS

    def section(self) -> Section:
        """The gaps between the hashes are small, and pack best byte by byte."""
        gaps = np.diff(self.hashes, prepend=np.uint32(0)).astype("<u4")
        return Section(self.VERSION, {}, {"gaps": gaps.view(np.uint8).reshape(-1, 4).T, "bands": self.bands})

    @classmethod
    def from_section(cls, section: Section) -> "WordList":
        gaps, bands = section.arrays["gaps"], section.arrays["bands"]
        stored.require(gaps.dtype == bands.dtype == np.uint8 and gaps.shape == (4, *bands.shape), "bad arrays")
        return cls(np.cumsum(np.ascontiguousarray(gaps.T).view("<u4"), dtype=np.uint32), bands)


def train_section(corpus: Corpus, progress: Progress) -> WordList | None:
    return WordList.of(corpus.frequencies) if corpus.frequencies else None
