"""An accent that a word gains when clitics move its stress away from the end, as in dando + le → dándole.

The treebank shows which sign it is, which letters carry it, how many of those must follow it, and where it falls in a
host with a given last letter.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

_LEAST = 5
"""With fewer examples than this, the language is not taken to have such an accent."""


@dataclass(frozen=True)
class StressMark:
    """Where the sign goes. Places count the letters that can carry it, back from the end of the host."""

    sign: str
    carriers: frozenset[str]
    following: int
    places: Mapping[str, int]
    """By the host's last letter, for a letter that is no carrier; for all carriers, under the empty string."""

    @classmethod
    def learn(cls, tokens: Mapping[tuple[str, ...], str]) -> "StressMark | None":
        """Find the rule in multiword tokens, given by their folded words."""
        added = [
            (words, token, at)
            for words, token in tokens.items()
            for at, letter in enumerate(token[: len(words[0]) + 1])
            if at and unicodedata.combining(letter) and token[:at] + token[at + 1 :] == "".join(words)
        ]
        if len(added) < _LEAST:
            return None
        [(sign, _)] = Counter(token[at] for _, token, at in added).most_common(1)
        added = [(words, token, at) for words, token, at in added if token[at] == sign]
        # The letters that end clitics and take the sign are the vowels.
        carriers = frozenset(
            token[at - 1] for token in tokens.values() for at in range(1, len(token)) if token[at] == sign
        )
        carriers |= {words[-1][-1] for words, _, _ in added if len(words[-1]) == 2}
        places: dict[str, Counter[int]] = defaultdict(Counter)
        for (host, *_), _, at in added:
            places["" if host[-1] in carriers else host[-1]][sum(letter in carriers for letter in host[at - 1 :])] += 1
        following = Counter(sum(letter in carriers for letter in token[at:]) for _, token, at in added)
        usual = {ending: counts.most_common(1)[0][0] for ending, counts in places.items()}
        return cls(sign, carriers, following.most_common(1)[0][0], usual)

    def marked(self, host: str, token: str) -> str:
        """Put the sign on a token that begins with its host, if the rule asks for it."""
        place = self.places.get("" if host[-1] in self.carriers else host[-1])
        spots = [at for at, letter in enumerate(host, 1) if letter in self.carriers]
        if not place or not spots or self.sign in token or not token.startswith(host):
            return token
        at = spots[-min(place, len(spots))]
        needed = sum(letter in self.carriers for letter in token[at:]) >= self.following
        return token[:at] + self.sign + token[at:] if needed else token
