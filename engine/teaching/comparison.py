"""Compare the language of an answer with that of a reference, in both directions, shortest sentences first."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from engine.irtg.grammar import Grammar
from engine.irtg.language import Sentence, sentences
from engine.irtg.limits import Budget, LimitError
from engine.irtg.tokens import excerpt, listed

_SHOWN = 200


def _language(grammar: Grammar, names: Sequence[str], longest: int, budget: Budget) -> Iterable[Sentence]:
    try:
        yield from sentences(grammar, names, longest, budget)
    except LimitError:
        raise LimitError(f"there are too many phrases of up to {longest} words to list them") from None


def quoted(text: str) -> str:
    return f"“{excerpt(text, _SHOWN)}”" if text else "The empty string"


@dataclass(frozen=True)
class Reference:
    """The sentences that an answer must derive, shortest first, and those that it may."""

    names: Sequence[str]
    longest: int
    required: Sequence[Sentence]
    allowed: frozenset[Hashable]

    @classmethod
    def of(
        cls, required: Grammar, allowed: Iterable[Grammar], names: Sequence[str], longest: int, budget: Budget
    ) -> "Reference":
        listing = sorted(_language(required, names, longest, budget), key=lambda each: (each.length, each.texts))
        others = (
            each for grammar in allowed if grammar != required for each in _language(grammar, names, longest, budget)
        )
        return cls(names, longest, listing, frozenset(each.appearance for each in (*listing, *others)))

    def counterexample(self, answer: Grammar, budget: Budget) -> str | None:
        """The shortest sentence that is missing or should not be there, if there is one."""
        found: dict[Hashable, Sentence] = {}
        extra = None
        # The answer is listed no further than it must be, since a wrong one may derive almost everything.
        for sentence in _language(answer, self.names, self.longest, budget):
            if sentence.appearance not in self.allowed:
                extra = sentence
                break
            found[sentence.appearance] = sentence
        for wanted in self.required:
            if wanted.appearance not in found and (extra is None or wanted.length < extra.length):
                is_derived = any(each.appearance[0] == wanted.appearance[0] for each in found.values())
                return f"{self._describe(wanted, is_derived)} is missing."
        if extra is None:
            return None
        if wanted_too := [each for each in self.required if each.appearance[0] == extra.appearance[0]]:
            return f"{self._describe(extra, True)} should not be derived. It goes with {self._values(wanted_too[0])}."
        return f"{self._describe(extra, False)} should not be derived."

    def _values(self, sentence: Sentence) -> str:
        return listed(f"[{name}] {quoted(text)}" for name, text in zip(self.names[1:], sentence.texts[1:], strict=True))

    def _describe(self, sentence: Sentence, with_values: bool) -> str:
        string = quoted(sentence.texts[0])
        return f"{string} with {self._values(sentence)}" if with_values else string
