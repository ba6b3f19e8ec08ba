"""The same sentence with its punctuation attached elsewhere.

Treebanks and parsers disagree on whether the comma of “In May, we left” depends on “May” or on “left”. A model that has
seen only one convention begins the other's sentences with a comma.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from engine.ud.hints import derive_hints
from engine.ud.sentence import Reference, Sentence
from engine.ud.tree import Tree, Word, inverse

_MOVED = 0.8
"""The share of a variant's marks that move, since few files keep to one convention throughout."""


class Attachments:
    """A sentence's words from first to last, with where each one's phrase begins and ends."""

    def __init__(self, tree: Tree, order: Sequence[int]) -> None:
        place = {word: at for at, word in enumerate(order)}
        self.words = [tree.words[word] for word in order]
        self.words = [word if word.head is None else word._replace(head=place[word.head]) for word in self.words]
        spans = ([place[each] for each in tree.subtree(word)] for word in order)
        self.edges = [(min(span), max(span)) for span in spans]

    def raised(self, mark: int, head: int) -> int:
        """The lowest phrase that has the mark inside it. In every convention, a conjunct keeps its comma."""
        while mark in self.edges[head] and self.words[head].deprel != "conj":
            if (above := self.words[head].head) is None:
                break
            head = above
        return head

    def lowered(self, mark: int, head: int) -> int:
        """The sister that the mark sets off from their head, if there is one."""
        for sister, (word, (first, last)) in enumerate(zip(self.words, self.edges, strict=True)):
            if word.head == head and word.deprel != "punct" and mark == (last + 1 if mark < head else first - 1):
                return sister
        return head

    def preceding(self, mark: int, head: int) -> int:
        """The largest phrase that ends just before the mark."""
        return self._largest([word for word, (_, last) in enumerate(self.edges) if last == mark - 1], head)

    def following(self, mark: int, head: int) -> int:
        """The largest phrase that begins just after the mark."""
        return self._largest([word for word, (first, _) in enumerate(self.edges) if first == mark + 1], head)

    def _largest(self, words: Sequence[int], default: int) -> int:
        spoken = (word for word in words if self.words[word].deprel != "punct")
        return max(spoken, key=lambda word: self.edges[word][1] - self.edges[word][0], default=default)


def reattached(sentence: Sentence, attach: Callable[[Attachments, int, int], int], random: Random) -> Sentence | None:
    """The sentence with most of its marks given to the heads that `attach` names; None if none moves."""
    if not sentence.reference:
        return None
    line = Attachments(sentence.tree, sentence.reference.order)
    words: list[Word] = []
    for at, word in enumerate(line.words):
        free = word.deprel == "punct" and line.edges[at] == (at, at) and random.random() < _MOVED
        words.append(word._replace(head=attach(line, at, word.head)) if free and word.head is not None else word)
    if words == line.words:
        return None
    tree, order = Tree.arranged(derive_hints(words))
    return Sentence(tree, tuple(place + 1 for place in inverse(order)), reference=Reference(order))


def variants(sentences: Sequence[Sentence], share: float, seed: int) -> Iterator[Sentence]:
    """Raise the marks of this share of the sentences, and lower those of as many."""
    random = Random(seed)
    for sentence in sentences:
        for attach in (Attachments.raised, Attachments.lowered):
            if random.random() < share and (variant := reattached(sentence, attach, random)):
                yield variant
