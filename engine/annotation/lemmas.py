"""From a form to its lemma. The tagger scores edits, and the lemmas that training saw are preferred."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.annotation.cues import straighten
from engine.annotation.layers import Matrix
from engine.lexicon.spelling import MAX_LETTERS, Edit, compose, fold, is_opaque, shared_start
from engine.lexicon.word_list import WordList
from engine.sections import stored
from engine.sections.section import Section

_TRIED = 8
_KNOWN = 4.0
"""What an edit gains, in log probability, if it gives a lemma that was seen in this word class."""
_RARER, _SLACK = 2.0, 1.0
"""What it loses for each power of ten, past the slack, by which the list of words has it rarer than its form."""
_UNLISTED = -8.0
"""The log probability of an edit that is too rare for the tagger to score."""


class LemmaRule(NamedTuple):
    """How a lemma comes from a form.

    >>> LemmaRule.between("Cities", "city").apply("Ponies")
    'pony'
    """

    case: str
    """`lower`, `capital`, or `kept` for that of the form."""
    edit: Edit

    @classmethod
    def between(cls, form: str, lemma: str) -> "LemmaRule":
        case = "lower" if lemma == lemma.lower() else "capital" if lemma == lemma.capitalize() else "kept"
        return cls(case, Edit.between(key_of(form)[:MAX_LETTERS], key_of(lemma)[:MAX_LETTERS]))

    def apply(self, form: str) -> str | None:
        edited = self.edit.apply(key_of(form))
        if edited is None:
            return None
        lemma = compose(edited)
        if self.case == "kept":
            kept = shared_start(form.lower(), lemma)
            return form[:kept] + lemma[kept:]
        return lemma.capitalize() if self.case == "capital" else lemma


def key_of(form: str) -> str:
    """The spelling under which a form is looked up."""
    return fold(straighten(form))


class Lemmatizer:
    """The rules that the tagger scores, and the lemmas seen for each form and word class, the commonest first."""

    def __init__(
        self, rules: Sequence[LemmaRule], seen: Mapping[tuple[str, str], Sequence[str]], words: WordList | None = None
    ) -> None:
        self.rules, self.seen, self.words = rules, seen, words
        self._numbers = {rule: number for number, rule in enumerate(rules)}
        self._lemmas = {(lemma, upos) for (_, upos), lemmas in seen.items() for lemma in lemmas}

    @classmethod
    def of(cls, rules: Sequence[LemmaRule], words: Iterable[tuple[str, str, str]]) -> "Lemmatizer":
        """Take the form, word class and lemma of each word. A lemma that is rare for its form is a slip."""
        counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for form, upos, lemma in words:
            counts[key_of(form), upos][lemma] += 1
        seen = {
            key: [lemma for lemma, times in lemmas.most_common() if times > lemmas.total() / 50]
            for key, lemmas in sorted(counts.items())
        }
        return cls(rules, seen)

    def lemma(self, form: str, upos: str, scores: Matrix, capital: bool = False) -> str:
        """The best lemma, given the log probability of each rule. A new noun keeps a `capital`, as it may be a name."""
        if seen := self.seen.get((key_of(form), upos)):
            if upos == "PROPN" and form.istitle() and form.lower() in seen:
                seen = [*seen, form]
            return seen[0] if len(seen) == 1 else max(seen, key=lambda lemma: self._score(form, lemma, scores))
        if is_opaque(form):
            return form
        guesses = [
            (scores[number] + self._familiarity(lemma, upos, form), lemma)
            for number in np.argsort(-scores)[:_TRIED]
            if (lemma := self.rules[number].apply(form)) and lemma == lemma.strip()
        ]
        lemma = max(guesses)[1] if guesses else form
        return (
            lemma[:1].upper() + lemma[1:] if capital and upos == "NOUN" and (lemma, upos) not in self._lemmas else lemma
        )

    def _familiarity(self, lemma: str, upos: str, form: str) -> float:
        known = _KNOWN * ((lemma, upos) in self._lemmas)
        if not self.words or not (of_form := self.words.zipf(fold(form))):
            return known
        return known - _RARER * max(0, of_form - self.words.zipf(fold(lemma)) - _SLACK)

    def _score(self, form: str, lemma: str, scores: Matrix) -> float:
        number = self._numbers.get(LemmaRule.between(form, lemma))
        return _UNLISTED if number is None else float(scores[number])

    def data(self) -> dict[str, Any]:
        """What to store. A lemma is the number of letters to cut from its form, and those to add."""
        entries = [(form, upos, lemma) for (form, upos), lemmas in self.seen.items() for lemma in lemmas]
        kept = [shared_start(form, lemma) for form, _, lemma in entries]
        return {
            "rule_cases": [rule.case for rule in self.rules],
            **{f"rule_{name}": [getattr(rule.edit, name) for rule in self.rules] for name in Edit._fields},
            "forms": [form for form, _, _ in entries],
            "classes": [upos for _, upos, _ in entries],
            "cut": [len(form) - length for (form, _, _), length in zip(entries, kept, strict=True)],
            "added": [lemma[length:] for (_, _, lemma), length in zip(entries, kept, strict=True)],
        }

    @classmethod
    def from_section(cls, section: Section, words: WordList | None = None) -> "Lemmatizer":
        rules = stored.table(section, "rule_cases", *(f"rule_{name}" for name in Edit._fields))
        entries = stored.table(section, "forms", "classes", "added")
        seen: dict[tuple[str, str], list[str]] = {}
        for (form, upos, added), cut in zip(entries, stored.list_of(int, section, "cut"), strict=True):
            seen.setdefault((form, upos), []).append(form[: len(form) - cut] + added)
        return cls([LemmaRule(case, Edit(*edit)) for case, *edit in rules], seen, words)
