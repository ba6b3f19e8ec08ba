"""Join words into the treebank's multiword tokens: de + le → du, do + n't → don't, buku + nya → bukunya.

Two neighbours may be joined if the treebank joins that pair, or joins one of them to many different words. The
context then decides: French *de le* stays apart where *le* is a pronoun.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise

from engine.learning.choice import ALWAYS, Chain, Choice, Chooser, Option
from engine.learning.fitting import BRISK, Example, train_chooser
from engine.lexicon.edits import EditsByEnding
from engine.lexicon.spelling import MAX_LETTERS, fold, is_opaque
from engine.morphology.casing import cased_like
from engine.morphology.line import Line, Written
from engine.morphology.stress import StressMark
from engine.progress import Progress
from engine.sections import stored
from engine.sections.section import Section
from engine.ud.sentence import Token

_OPTIONS = (Option(()), Option(("joined",)))
_HOSTS = 3
"""A word seen joined to this many others is a clitic, which may be joined to new ones."""
_MAX_WORDS = 5


class Contractor:
    """The multiword tokens seen, folded, and the weights that decide whether to use one."""

    VERSION = 1

    def __init__(self, tokens: dict[tuple[str, ...], str], chooser: Chooser) -> None:
        self.tokens, self.chooser = tokens, chooser
        self._pairs = {pair for words in tokens for pair in pairwise(words)}
        lefts, rights = Counter(left for left, _ in self._pairs), Counter(right for _, right in self._pairs)
        self._proclitics = {word for word, hosts in lefts.items() if hosts >= _HOSTS}
        self._enclitics = {word for word, hosts in rights.items() if hosts >= _HOSTS}
        self._written_apart = {words[0] for words, token in tokens.items() if not token.startswith(words[0])}
        self._stress = StressMark.learn(tokens)
        respellings = defaultdict(list)
        for words, token in tokens.items():
            plain = "".join(words)
            respellings[words[-1]].append(
                (plain, plain if self._stress and token.replace(self._stress.sign, "") == plain else token)
            )
        self._respellings = {
            last: _HostEdits(last, pairs) for last, pairs in respellings.items() if last in self._enclitics
        }

    def may_join(self, left: str, right: str) -> bool:
        """Whether two folded forms could be parts of one token."""
        if (left, right) in self._pairs:
            return True
        if right in self._enclitics:
            return not is_opaque(left)
        return left in self._proclitics and left not in self._written_apart and not is_opaque(right)

    def cues(self, line: Line, folded: Sequence[str], at: int) -> list[str]:
        """Describe the boundary after a word. A clitic that follows others is seen as standing next to their host."""
        host, head = at, line.heads[at + 1]
        while host > max(0, at - _MAX_WORDS) and line.heads[host] == head and folded[host] in self._enclitics:
            host -= 1
        host = host if host == head else at
        left, right = f"“{folded[host]}”", f"“{folded[at + 1]}”"
        first, second = line.tags[host], line.tags[at + 1]
        link = line.link(host, at + 1)
        return [
            ALWAYS,
            f"{left} {right}",
            f"{left} {second.upos}",
            f"{first.upos} {right}",
            f"{first.upos} {right} {second.upos}",
            f"{first} {second.upos}",
            f"{first.upos} {second}",
            f"{first.upos} {second.upos}, {link}",
            f"{left} {right}, {line.words[at + 1].deprel}",
            f"{left}, {link}",
            f"{right}, {link}",
            f"{line.words[host].deprel} {line.words[at + 1].deprel}, {link}",
            f"{left} {right} {_initial(line.words[at + 1].lemma)}",
        ]

    def contract(
        self, lines: Sequence[Line], folded: Sequence[Sequence[str]], forms: Sequence[Sequence[str]]
    ) -> list[list[Token]]:
        """Group the cased forms of each line into tokens."""
        return self.chooser.follow(list(map(self._contract, lines, folded, forms)))

    def _contract(self, line: Line, folded: Sequence[str], forms: Sequence[str]) -> Chain[list[Token]]:
        starts: dict[int, int] = {}  # the first word of each joined token, by its last
        for at in compress(count(), map(self.may_join, folded, folded[1:])):
            if at + 1 - starts.get(at, at) < _MAX_WORDS:
                apart, joined = yield Choice(_OPTIONS, self.cues(line, folded, at))
                if joined > apart:
                    starts[at + 1] = starts.pop(at, at)
        tokens = list(map(Token, forms))
        for last, first in reversed(starts.items()):
            words = slice(first, last + 1)
            tokens[words] = [Token(self._spell(folded[words], forms[words]), last + 1 - first)]
        return tokens

    def _spell(self, folded: Sequence[str], forms: Sequence[str]) -> str:
        token = self.tokens.get(tuple(folded))
        if token is None:
            token = self.tokens.get(tuple(folded[:-1]), "".join(folded[:-1])) + folded[-1]
            if folded[-1] in self._respellings:
                token = self._respellings[folded[-1]].respell(token)
            if self._stress:
                token = self._stress.marked(folded[0], token)
        return cased_like("".join(forms), token)

    def section(self) -> Section:
        """Store the weights and the tokens, whose words are parted by tabs."""
        return self.chooser.section(
            self.VERSION, words=["\t".join(words) for words in self.tokens], tokens=list(self.tokens.values())
        )

    @classmethod
    def from_section(cls, section: Section) -> "Contractor":
        """Read what `section` stored."""
        rows = stored.table(section, "words", "tokens")
        stored.require(all(0 < len(text) <= 2 * MAX_LETTERS for row in rows for text in row), "a bad contraction")
        return cls({tuple(words.split("\t")): token for words, token in rows}, Chooser.from_section(section))


class _HostEdits:
    """How a clitic changes the end of its host: fazer + lo → fazê-lo, dando + le → dándole."""

    def __init__(self, clitic: str, pairs: Sequence[tuple[str, str]]) -> None:
        self._clitic = clitic
        self._edits = EditsByEnding((self._turn(plain), self._turn(token)) for plain, token in pairs)

    def _turn(self, token: str) -> str:
        """Put a mark for the clitic, so that the last letters, which key the edits, are the host's."""
        return token.removesuffix(self._clitic) + "\t" * token.endswith(self._clitic)

    def respell(self, plain: str) -> str:
        """Spell host and clitic, given them simply run together."""
        guesses = self._edits.guess(self._turn(plain))
        return max(guesses, key=guesses.__getitem__, default=plain).replace("\t", self._clitic)


def _initial(lemma: str) -> str:
    return "with a capital" if lemma[:1].isupper() else "without a capital"


def _spans(tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    start = 0
    for token in tokens:
        yield start, start + token.size, token.text
        start += token.size


def train_contractor(treebank: Sequence[Written], seed: int, progress: Progress) -> Contractor:
    """Collect the multiword tokens, then learn where they are used. SR'19 files show none, and so say nothing."""
    treebank = [written for written in treebank if written.contracted]
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for written in treebank:
        for start, end, text in _spans(written.tokens):
            words = tuple(written.folded[start:end])
            # A further source may spell speech as it sounds, and must not teach that a verb loses letters.
            if (
                written.style
                and written.line.tags[start].upos in ("VERB", "AUX")
                and len(fold(text)) < sum(map(len, words))
            ):
                continue
            if len(words) > 1 and 0 < len(fold(text)) <= MAX_LETTERS and len("\t".join(words)) <= MAX_LETTERS:
                spellings[words][fold(text)] += 1
    tokens = {words: texts.most_common(1)[0][0] for words, texts in sorted(spellings.items())}
    untrained = Contractor(tokens, Chooser())
    choices: Counter[tuple[tuple[str, ...], bool]] = Counter()
    for written in treebank:
        ends = {end for _, end, _ in _spans(written.tokens)}
        for at in range(len(written.line) - 1):
            if untrained.may_join(*written.folded[at : at + 2]):
                choices[
                    tuple(untrained.cues(written.line, written.folded, at)) + written.style, at + 1 not in ends
                ] += 1
    examples = (Example(_OPTIONS, cues, joined, times) for (cues, joined), times in choices.items())
    return Contractor(tokens, train_chooser(examples, rate=BRISK, seed=seed, progress=progress))
