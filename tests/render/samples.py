"""Trees for the tests of figures."""

from xml.etree import ElementTree

from hypothesis import strategies as st

from engine.render.linearization import Linearization
from engine.ud.tree import Tree, Word

ADDRESS = "https://example.org/" + "a_long/path" * 9
AWKWARD = ["<unk>", "**b**", "$5", '"', "\\", "a_b", "R&D", "&lt;", "#1", "50%", "{", "]", "~^", "--", "`|", "a, b=c"]


def line(*words, **notes):
    """Words as (lemma, head), in order, with heads counted from 1 as in CoNLL-U. The lemmas must differ."""
    tree = Tree(
        Word(lemma, "X", deprel="dep" if head else "root", head=head - 1 if head else None) for lemma, head in words
    )
    index = {word.lemma: at for at, word in enumerate(tree.words)}
    order = [index[lemma] for lemma, _ in words]
    return Linearization(
        tree, order, **{name: [row[order.index(at)] for at in range(len(tree))] for name, row in notes.items()}
    )


def awkward_line():
    """Markup in every lemma, relation and gloss."""
    tree = Tree([Word("typed"), *(Word(text, deprel=text, head=0) for text in AWKWARD), Word(ADDRESS, head=0)])
    return Linearization(tree, range(len(tree)), glosses=[word.lemma for word in tree.words])


@st.composite
def lines(draw):
    """Any small tree in any order."""
    size = draw(st.integers(1, 8))
    tree = Tree(Word(f"w{at}", head=draw(st.integers(0, at - 1)) if at else None) for at in range(size))
    return Linearization(tree, draw(st.permutations(range(size))))


def elements(svg, name):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def places(svg):
    """The x of each text."""
    return {text.text: float(text.get("x")) for text in elements(svg, "text")}
