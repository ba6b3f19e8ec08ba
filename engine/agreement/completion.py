"""A typed tree beside its completed twin."""

from dataclasses import dataclass

from engine.ud.sentence import Sentence


@dataclass(frozen=True)
class Completion:
    """What the first stage makes of a sentence."""

    typed: Sentence
    sentence: Sentence
    places: tuple[int, ...]
    """For each word of `typed`, its index in `sentence`."""

    @classmethod
    def of(cls, sentence: Sentence) -> "Completion":
        """Leave a sentence as it is."""
        return cls(sentence, sentence, tuple(range(len(sentence.tree))))
