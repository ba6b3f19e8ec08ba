"""Random trees over a tiny vocabulary, a treebank of them with a noisy word order, and slow ways to list orders."""

from itertools import chain, permutations, product
from random import Random

from hypothesis import strategies as st

from engine.ud.reading import read_text
from engine.ud.sentence import Reference, Sentence
from engine.ud.tree import Tree, Word

KINDS = [
    ("cat", "NOUN", "NN", "Number=Sing", "nsubj", -3),
    ("cat", "NOUN", "NN", "Number=Sing", "obj", 2),
    ("owl", "NOUN", "NNS", "Number=Plur", "obj", 2),
    ("the", "DET", "DT", "", "det", -2),
    ("big", "ADJ", "JJ", "", "amod", -1),
    ("red", "ADJ", "JJ", "", "amod", -0.5),
    ("often", "ADV", "RB", "", "advmod", 0),
    ("see", "VERB", "VBD", "Tense=Past", "conj", 3),
    (",", "PUNCT", ",", "", "punct", 0.5),
]
"""Lemma, tags, features, relation, and where such a word tends to stand."""
WH = ("which", "DET", "WDT", "PronType=Int", "det", None)


def _rows(random, size):
    kinds = [KINDS[7], *(random.choice(KINDS) for _ in range(size - 1))]
    heads = [None, *(random.randrange(min(word, 3)) for word in range(1, size))]

    def phrase(head):
        members = [word for word in range(size) if heads[word] == head]
        places = {word: kinds[word][5] + random.gauss(0, 1) for word in members} | {head: 0}
        return [each for word in sorted(places, key=places.get) for each in ([head] if word == head else phrase(word))]

    order = phrase(0)
    for number, word in enumerate(order, 1):
        lemma, upos, xpos, feats, relation, _ = kinds[word]
        form = lemma + {"NNS": "s", "VBD": "d"}.get(xpos, "")
        head, relation = (0, "root") if word == 0 else (order.index(heads[word]) + 1, relation)
        yield f"{number}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats or '_'}\t{head}\t{relation}\t_\t_\n"


def treebank_text(sentences, seed=0):
    random = Random(seed)
    return "".join("".join(_rows(random, random.randint(2, 7))) + "\n" for _ in range(sentences))


def treebank(sentences, seed=0):
    return list(read_text(treebank_text(sentences, seed)))


def crossing_treebank(sentences):
    """The root's first object, if there is one, gets a wh-word, which stands at the front of the sentence."""
    for number, sentence in enumerate(treebank(sentences), 1):
        words, order = list(sentence.tree.words), sentence.reference.order
        if objects := [word for word in sentence.tree.dependents[0] if words[word].deprel == "obj"]:
            words, order = [*words, Word(*WH[:5], objects[0])], (len(words), *order)
        tree, places = Tree.arranged(words)
        order = tuple(places[word] for word in order)
        yield Sentence(tree, Sentence.of(tree).ids, number, str(number), reference=Reference(order))


@st.composite
def word_lists(draw, most=6, deep=False):
    """The words of a tree, heads first. Hints may repeat, or leave gaps. A deep tree has wh-words too."""
    words = []
    for index in range(draw(st.integers(1, most))):
        lemma, upos, xpos, feats, relation, _ = draw(st.sampled_from([*KINDS, WH, WH, KINDS[2]] if deep else KINDS))
        if index:
            hint = draw(st.sampled_from([None, None, None, None, -2, -1, 1, 2]))
            head = index - draw(st.integers(1, index)) if deep else draw(st.integers(0, min(index - 1, 2)))
            words.append(Word(lemma, upos, xpos, feats, relation, head, hint))
        else:
            words.append(Word(lemma, upos, xpos, feats))
    return words


def trees(most=6, deep=False):
    return word_lists(most, deep).map(Tree)


def obeys_hints(tree, sequence):
    head = min(sequence)
    ranks = [0 if word == head else tree.words[word].hint for word in sequence]
    ranks = [rank for rank in ranks if rank is not None]
    return ranks == sorted(ranks)


def shape(tree, word):
    """Equal for identical subtrees."""
    return tree.words[word]._replace(head=None), tuple(shape(tree, each) for each in tree.dependents[word])


def allowed_orders(tree, head):
    """The orders of a domain that obey the hints. Swaps of identical sisters count once."""
    found = {}
    for sequence in permutations(tree.domain(head)):
        if obeys_hints(tree, sequence):
            found.setdefault(tuple(None if word == head else shape(tree, word) for word in sequence), sequence)
    return list(found.values())


def whole_orders(tree, scored, head=0):
    """Every order of a subtree with its summed score, given each head's scored sequences."""
    for sequence, score in scored[head]:
        parts = [[((head,), 0)] if word == head else list(whole_orders(tree, scored, word)) for word in sequence]
        for chosen in product(*parts):
            yield tuple(chain.from_iterable(order for order, _ in chosen)), score + sum(part for _, part in chosen)


def spelt(tree, order):
    return tuple(tree.words[word][:4] for word in order)
