"""A typed tree beside its completed twin, with what was supplied and why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from engine.agreement.grounds import Ground
from engine.ud.sentence import Notice, Sentence


class Supplied(NamedTuple):
    """One feature that the tree did not give."""

    word: int
    feature: str
    value: str
    probability: float
    reason: str
    """Such as `agrees with its subject “nous”`."""
    source: int | None
    """The word that the reason is about, if that is another."""
    ground: Ground | None
    """What was counted; `instances` finds its cases."""
    cases: int = 0
    against: int = 0


class Clash(NamedTuple):
    """A typed feature that its controller contradicts."""

    word: int
    feature: str
    controller: int
    message: str


@dataclass(frozen=True)
class Completion:
    """What the first stage makes of a sentence. Words are named by their indices in `sentence`."""

    typed: Sentence
    sentence: Sentence
    places: tuple[int, ...]
    """For each word of `typed`, its index in `sentence`."""
    clashes: tuple[Clash, ...] = ()
    give_reasons: Callable[[], Sequence[Supplied]] = field(default=tuple, repr=False, compare=False)
    """Reasons cost more than the features themselves, so they are only worked out for whoever asks."""

    @classmethod
    def of(cls, sentence: Sentence) -> "Completion":
        """Leave a sentence as it is."""
        return cls(sentence, sentence, tuple(range(len(sentence.tree))))

    @cached_property
    def supplied(self) -> tuple[Supplied, ...]:
        return tuple(self.give_reasons())

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(Notice(clash.message) for clash in self.clashes)

    def to_json(self) -> list[dict[str, Any]]:
        """The supplied features, with words named by their IDs."""
        ids = self.sentence.ids
        return [
            {"word": ids[each.word], "feature": each.feature, "value": each.value, "reason": each.reason}
            for each in sorted(self.supplied, key=lambda each: (ids[each.word], each.feature))
        ]
