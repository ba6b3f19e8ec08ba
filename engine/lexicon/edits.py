"""The table of edits: inflect a word as the lexicon inflects others that have its tags and its last letters.

The table is derived from the lexicon, one set of tags at a time as they are asked for, and so is never stored.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, permutations, product

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import Edit
from engine.lexicon.syncretism import Syncretism
from engine.lexicon.tags import Tags, differences

LAST_LETTERS = 5
_EDITS_TRIED = 24
_NEAR_TAGS = 4
_MAX_VARIANTS = 8
_REGULAR_VARIANT = 6
_ALIKE = 0.03
_GENERAL, _COMPARED = 4, 200
"""For how many lemmas the syncretism of single attributes counts, and how many lemmas are compared at most."""

edit_between = lru_cache(maxsize=65536)(Edit.between)


def mute_letters(lexicon: Lexicon) -> str:
    """Find what lemmas have and forms nearly never do, such as Arabic vowel signs or the `+` between morphemes."""
    in_lemmas: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    for entry in lexicon:
        in_lemmas.update(set(entry.lemma))
        kept.update(set(entry.lemma) & set(entry.form))
    return "".join(
        sorted(
            letter
            for letter, seen in in_lemmas.items()
            if seen >= 10 and kept[letter] < seen / 10 and not letter.isalpha()
        )
    )


class EditsByEnding:
    """Counts of the edits between pairs of words, keyed by the last letters of the first."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._edits = {"": [(source, edit_between(source, target)) for source, target in pairs]}
        self._commonest: dict[str, list[tuple[Edit, int]]] = {}

    def _count(self, ending: str) -> list[tuple[Edit, int]]:
        """Count an ending's edits, and sort its pairs by the letter before it. Few endings are ever asked for."""
        longer, start = defaultdict(list), -len(ending) - 1
        for pair in (own := self._edits[ending]):
            longer[pair[0][start:]].append(pair)
        self._edits.update(longer | {ending: own})
        return Counter([edit for _, edit in own]).most_common(_EDITS_TRIED)

    def guess(self, source: str, without: Iterable[tuple[str, str]] = ()) -> dict[str, float]:
        """Weigh the results of the edits that fit, trusting longer endings more (Witten-Bell).

        The pairs in `without` are left out of the counts.
        """
        own = [(first, edit_between(first, second)) for first, second in without]
        shares: dict[str, float] = {}
        for ending in _endings(source):
            if ending not in self._edits:
                break
            if ending not in self._commonest:
                self._commonest[ending] = self._count(ending)
            counts: dict[str, int] = {}
            left_out = [edit for first, edit in own if first.endswith(ending)]
            for edit, seen in self._commonest[ending]:
                if (others := seen - left_out.count(edit)) > 0 and (target := edit.apply(source)):
                    counts[target] = counts.get(target, 0) + others
            if counts:
                held_back = len(counts) if shares else 0
                total = sum(counts.values()) + held_back
                shares = {target: share * held_back / total for target, share in shares.items()}
                for target, seen in counts.items():
                    shares[target] = shares.get(target, 0.0) + seen / total
        return shares


@lru_cache(maxsize=8192)
def _endings(word: str) -> Sequence[str]:
    return tuple(word[len(word) - length :] for length in range(min(len(word), LAST_LETTERS) + 1))


def mixture(parts: Iterable[tuple[float, Mapping[str, float]]]) -> dict[str, float]:
    """Mix distributions by weight. The empty ones do not count."""
    present = [(weight, shares) for weight, shares in parts if shares]
    total = sum(weight for weight, _ in present)
    mixed: dict[str, float] = {}
    for weight, shares in present:
        for form, share in shares.items():
            mixed[form] = mixed.get(form, 0.0) + share * weight / total
    return mixed


class EditTable:
    """Guesses forms from a lexicon's other lemmas."""

    def __init__(self, lexicon: Lexicon, mute: str, syncretism: Syncretism) -> None:
        self.lexicon = lexicon
        self.syncretism = syncretism
        self._within = lru_cache(maxsize=64)(self._count_within)
        self.mute = mute
        marks = "".join(filter(unicodedata.combining, mute))
        self.joins = "".join(sign for sign in mute if sign not in marks)
        # A sign that joins morphemes is a letter where it has nothing to join, as in C++.
        silent = [*map(re.escape, marks), *(f"(?<=.){sign}(?!{sign}|$)" for sign in map(re.escape, self.joins))]
        self._silent = re.compile("|".join(silent))
        self._support = lru_cache(maxsize=64)(self._count_edits)
        self._from_lemma = lru_cache(maxsize=4096)(self._count_from_lemma)
        self._between = lru_cache(maxsize=8192)(self._count_between)
        self._regular = lru_cache(maxsize=4096)(self._find_regular)
        self._compared = lru_cache(maxsize=8192)(self._compare)
        self._near = lru_cache(maxsize=4096)(self._find_near)

    def kinship(self, first: Tags, second: Tags) -> float:
        """Weigh one cell as evidence on another, from 0 to 1."""
        return float(self.syncretism.chance(first, second) ** 0.6 * 0.7 ** min(len(differences(first, second)), 20))

    def variants(self, lemma: str, upos: str, form: str) -> dict[str, float]:
        """Weigh what a form may become beside other words, by how other lemmas vary under one set of tags."""
        return self._within(upos).guess(form, self._alternations(lemma, upos))

    def regular_variants(self, tags: Tags, form: str) -> list[str]:
        """What a form may become by the changes that many lemmas show under these very tags."""
        return [variant for edit in self._regular(tags) if (variant := edit.apply(form))]

    def _find_regular(self, tags: Tags) -> list[Edit]:
        cells = (self.lexicon.forms(lemma, tags) for lemma in self.lexicon.varying)
        pairs = ((max(forms, key=forms.__getitem__), form) for forms in cells for form in forms)
        edits = Counter(edit_between(usual, form) for usual, form in pairs if usual != form)
        return [edit for edit, lemmas in edits.most_common(_MAX_VARIANTS) if lemmas >= _REGULAR_VARIANT]

    def _alternations(self, lemma: str, upos: str) -> list[tuple[str, str]]:
        cells = (forms for tags, forms in self.lexicon.paradigm(lemma).items() if len(forms) > 1 and tags.upos == upos)
        return [pair for forms in cells for pair in permutations(list(forms)[:_MAX_VARIANTS], 2)]

    def _count_within(self, upos: str) -> EditsByEnding:
        return EditsByEnding(pair for lemma in self.lexicon.varying for pair in self._alternations(lemma, upos))

    def bare(self, lemma: str) -> str:
        """Drop a lemma's mute letters, unless it has no others."""
        return self._silent.sub("", lemma) or lemma if self.mute else lemma

    def is_name(self, lemma: str) -> bool:
        """Whether a proper noun is no common noun too, as “Industry” in the name of a firm is."""
        return all(cell.upos != "NOUN" for cell in self.lexicon.paradigm(lemma))

    def support(self, lemma: str, upos: str, form: str) -> int:
        """How many other lemmas of the word class are changed in the same way."""
        lemmas = self._support(upos).get(edit_between(self.bare(lemma), form), ())
        return len(lemmas) - (lemma in lemmas)

    def _count_edits(self, upos: str) -> dict[Edit, set[str]]:
        users = defaultdict(set)
        for tags, lemmas in self.lexicon.lemmas_by_tags.items():
            for lemma in lemmas if tags.upos == upos else ():
                for form in () if upos == "PROPN" and not self.is_name(lemma) else self.lexicon.paradigms[lemma][tags]:
                    users[edit_between(self.bare(lemma), form)].add(lemma)
        return dict(users)

    def as_compound(self, lemma: str, tags: Tags) -> dict[str, float]:
        """Inflect a word as its last part is inflected, if that is a word of its own: school + child."""
        for start in range(2, len(lemma) - 2):
            first, last = lemma[:start], lemma[start:]
            classes = {cell.upos for cell in self.lexicon.paradigm(first)} if len(first) > 2 else set()
            is_word = first.endswith("-") or (bool(classes) if len(last) > 3 else tags.upos == "NOUN" in classes)
            if (is_word or len(last) > 4) and (forms := self.lexicon.forms(last, tags)):
                return {self.bare(first) + max(forms, key=forms.__getitem__): 1.0}
        return {}

    def written_alike(self, lemma: str, first: Tags, second: Tags) -> bool:
        """Whether the lexicon gives reason to think that a lemma may have one form for both sets of tags."""
        if first.upos == second.upos:
            return self.alike(lemma, first, second) >= _ALIKE
        alike = self._compared(first, second)
        return sum(alike.values()) > max(1, len(alike) / 2)

    def alike(self, lemma: str, first: Tags, second: Tags) -> float:
        """The chance that a lemma has one form for both. Others that have both outweigh what holds in general."""
        alike = self._compared(first, second) if first.upos == second.upos else {}
        same, compared = sum(alike.values()) - alike.get(lemma, 0), len(alike) - (lemma in alike)
        return (same + _GENERAL * self.syncretism.chance(first, second)) / (compared + _GENERAL)

    def _compare(self, first: Tags, second: Tags) -> dict[str, bool]:
        both = ((lemma, self.lexicon.paradigms[lemma]) for lemma in islice(self._with_both(first, second), _COMPARED))
        return {lemma: not each[first].keys().isdisjoint(each[second]) for lemma, each in both}

    def _with_both(self, first: Tags, second: Tags) -> Iterator[str]:
        """The lemmas that are known with both sets of tags."""
        fewer, more = sorted((self.lexicon.lemmas_by_tags.get(tags, ()) for tags in (first, second)), key=len)
        return filter(more.__contains__, fewer)

    def guess(self, lemma: str, tags: Tags) -> dict[str, float]:
        """Weigh forms for a lemma. What the lexicon has for the lemma itself is not used."""
        bare = self.bare(lemma)
        return mixture(
            (weight, self._from_lemma(near).guess(bare, product([bare], self.lexicon.forms(lemma, near))))
            for weight, near in self._near(tags)
        )

    def by_analogy(self, lemma: str, known: Tags, form: str, wanted: Tags) -> dict[str, float]:
        """Weigh forms for the tags `wanted`, by how other lemmas get there from their form for the tags `known`."""
        return self._between(known, wanted).guess(
            form, product(self.lexicon.forms(lemma, known), self.lexicon.forms(lemma, wanted))
        )

    def _count_from_lemma(self, tags: Tags) -> EditsByEnding:
        cell = self.lexicon.lemmas_by_tags[tags].items()
        return EditsByEnding((self.bare(lemma), form) for lemma, forms in cell for form in forms)

    def _count_between(self, known: Tags, wanted: Tags) -> EditsByEnding:
        both = map(self.lexicon.paradigms.__getitem__, self._with_both(known, wanted))
        return EditsByEnding(pair for paradigm in both for pair in product(paradigm[known], paradigm[wanted]))

    def _find_near(self, tags: Tags) -> list[tuple[float, Tags]]:
        """Weigh the tags themselves and, unless many lemmas have them, the most similar ones."""
        known = self.lexicon.lemmas_by_tags
        if len(known.get(tags, ())) >= 30:
            return [(1.0, tags)]
        weighed = [
            (min(len(lemmas), 30) ** 0.5 * self.kinship(tags, other) ** 2, other)
            for other, lemmas in known.items()
            if other.upos == tags.upos
        ]
        return sorted(weighed, reverse=True)[:_NEAR_TAGS]
