"""Crossing arcs.

>>> from engine.ud.tree import Word
>>> talk = [Word("talk"), Word("what", deprel="obl", head=0), Word("about", deprel="case", head=1)]
>>> has_crossing_arcs(Tree(talk), (0, 2, 1)), has_crossing_arcs(Tree(talk), (1, 0, 2))
(False, True)
"""

from collections.abc import Sequence

from engine.ud.tree import Tree


def has_crossing_arcs(tree: Tree, order: Sequence[int]) -> bool:
    """Whether some subtree is interrupted by a word from outside it."""
    first = {word: place for place, word in enumerate(order)}
    last = dict(first)
    for word in reversed(range(len(tree))):
        if last[word] - first[word] >= tree.sizes[word]:
            return True
        if (head := tree.words[word].head) is not None:
            first[head], last[head] = min(first[head], first[word]), max(last[head], last[word])
    return False
