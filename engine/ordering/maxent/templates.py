"""The templates from which `maxent` makes its constraints, chosen on dev data. A model file keeps its own list.

They come in families, each with templates on a dependent A and its head H, and with templates on A and a sister B.
A template names the relation of A, and of B if it speaks of B, unless it starts with `*`.
"""

from typing import NamedTuple

Names = tuple[str, ...]
"""A template: the properties that it asks about, in the order A, H, B."""


class Family(NamedTuple):
    """Templates that speak of one kind of thing. They are parted by `;` or by a line break."""

    with_head: str
    with_sister: str


FAMILIES = {
    "relations and tags": Family(
        """
        ;A.upos;A.xpos;A.xtail;H.upos;H.xpos;H.rel;H.governor;A.upos H.upos;A.xpos H.xpos;A.xtail H.xtail
        A.upos H.upos H.rel;H.rel H.governor;*A.upos H.upos;*H.upos H.rel
        """,
        """
        ;H.upos;H.xpos;H.rel;A.upos;A.xpos;A.xtail;A.peers;A.upos B.upos;A.xpos B.xpos;A.xtail B.xtail;A.upos H.upos
        *A.upos B.upos
        """,
    ),
    "features": Family(
        """
        A.feats;A.case;A.person;H.feats;H.person;A.feats H.upos;A.feats H.verbform;A.prontype H.verbform
        A.person H.upos;A.person H.person;A.lemma H.verbform
        """,
        "H.verbform;A.feats;A.case;A.feats B.feats;A.case B.case",
    ),
    "words": Family(
        """
        A.lemma;H.lemma;A.lemma H.upos;A.lemma H.xpos;A.lemma H.lemma;A.lemma H.rel;A.upos H.lemma;A.lemma H.governor
        *A.lemma
        """,
        "H.lemma;A.lemma;A.lemma B.lemma;A.lemma B.upos;A.lemma H.upos;A.lemma H.rel;*A.lemma B.upos",
    ),
    "spelling": Family(
        """
        A.ending;A.tail;A.shape;A.beginning;A.letters;A.digits;A.suffix;H.ending;H.suffix;H.digits;A.shape H.shape
        A.shape H.lemma;A.lemma H.shape;A.ending H.upos;A.tail H.upos;A.digits H.lemma;A.digits H.digits
        A.lemma H.digits;A.suffix H.upos;A.letters H.upos;A.letters H.letters;A.upos A.letters;*A.tail
        """,
        "A.ending;A.tail;A.shape;A.tail B.tail;A.shape B.shape;*A.tail B.tail",
    ),
    "length": Family(
        """
        A.size;H.size;A.size H.upos;A.size A.upos;A.weight A.lemma;A.weight H.rel;A.weight H.lemma;A.peers A.weight
        H.upos H.degree;A.lemma H.degree;A.weight H.weight;A.size H.size;*A.size
        """,
        """
        A.size;A.size B.size;A.weight B.weight;A.lemma B.weight;A.marker B.weight;A.upos B.weight;A.weight H.upos
        *A.size B.size
        """,
    ),
    "adpositions and subordinators": Family(
        """
        A.marker;H.marker;A.marker H.upos;A.marker H.lemma;A.marker A.lemma;A.marker A.weight;A.marker H.rel
        A.marker A.verbform;A.lemma H.marker;A.subject A.marker;A.marker H.governor;A.marker H.subject;*A.marker
        """,
        """
        A.marker;A.marker B.marker;A.lemma B.marker;A.marker B.upos;A.marker H.upos;A.marker H.lemma;A.marker A.lemma
        A.marker A.weight;*A.marker B.marker
        """,
    ),
    "what a phrase contains": Family(
        """
        A.deps;A.core;A.det;A.cc;A.aux;A.adverb;A.modifier;H.deps;H.core;H.aux;H.modifier;A.deps H.upos;A.deps A.upos
        A.core A.verbform;A.lemma H.core;A.upos H.core;A.weight H.core;H.lemma H.core;H.rel H.core;A.marker H.core
        H.verbform H.core;A.det H.lemma;A.lemma H.det;A.lemma H.aux;A.lemma A.deps;A.lemma A.modifier
        A.lemma H.subject;A.lemma H.adverb;A.lemma H.cc;A.det H.upos;A.lemma A.det;A.adverb A.lemma;A.core H.lemma
        A.aux H.lemma
        """,
        "H.core;A.deps;A.core;A.det;A.cc;A.lemma H.core",
    ),
    "questions and relative clauses": Family(
        """
        A.wh;H.wh;A.wh H.rel;A.wh H.punct;A.wh A.upos H.upos;H.wh H.punct;H.wh H.rel;A.wh A.marker;A.lemma H.wh
        H.wh H.sentence;*A.wh;A.whphrase;A.whphrase H.clause;H.clause H.whrel;A.upos H.clause H.whrel
        H.clause H.whphrase;*A.whphrase H.clause;*A.whphrase H.rel
        """,
        """
        H.wh;A.wh;A.lemma B.wh;A.wh H.punct;A.wh H.rel;H.wh H.punct;A.lemma H.wh;H.clause H.whrel;H.clause H.whphrase
        A.whphrase;*A.whphrase B.rel
        """,
    ),
    "imperatives and non-finite clauses": Family(
        "H.mood;A.upos H.mood;*A.upos H.mood;*A.prontype H.tensed", "A.upos B.upos H.mood"
    ),
    "questions": Family("H.asking;H.asking H.whrel", "H.asking;A.upos H.asking"),
    "the habits of an unusual source": Family(
        "H.style;A.upos H.style;H.style H.asking;A.upos H.style H.asking", "H.style;H.style H.asking"
    ),
    "wh-phrases of either kind": Family(
        "*A.moves;*A.moves H.upos;H.clause;A.upos H.clause;H.clause H.whrel H.upos",
        "*A.moves B.upos;H.clause;H.clause H.upos;H.clause H.rel",
    ),
    "lifted words": Family(
        "*A.lifted;*A.lifted A.whphrase;*A.lifted A.upos;*A.lifted A.side;*A.lifted A.weight",
        "*A.lifted B.rel;*A.lifted A.whphrase B.rel;*A.lifted A.side B.rel;*A.lifted A.upos B.rel",
    ),
    "punctuation": Family(
        """
        A.punct;A.inner;A.opening A.closing;H.punct;H.opening;H.closing;H.sentence;H.inner;A.marker H.opening
        A.lemma H.opening;A.weight H.opening;A.upos H.opening;A.peers H.opening;H.rel H.opening;A.marker H.closing
        A.lemma H.closing;A.weight H.closing;H.opening H.closing;A.weight H.opening H.closing;A.marker H.punct
        A.lemma H.punct;A.punct H.punct;A.punct H.lemma;A.upos H.punct;H.rel H.sentence;A.upos H.rel H.sentence
        A.inner H.punct;A.inner H.opening;A.inner H.closing;A.inner A.marker
        """,
        "H.punct;H.opening;H.closing;A.punct;A.opening A.closing;A.punct B.punct;A.lemma H.punct;A.lemma H.closing",
    ),
    "hints": Family(
        """
        A.rank;A.lemma A.side;A.lemma A.rank;A.lemma A.rank H.rel;A.lemma A.rank H.upos;A.rank H.deps
        A.lemma A.side H.punct
        """,
        """
        A.rank;A.lemma A.side;A.lemma A.rank;A.lemma A.side B.lemma;A.lemma A.rank B.weight;A.lemma A.side B.marker
        A.lemma A.rank H.opening;A.lemma A.rank H.closing;A.lemma A.side B.punct;A.lemma A.rank B.upos;A.rank B.rank
        A.lemma A.side B.cc;A.lemma A.rank B.peers;A.lemma A.rank H.rel;*A.rel A.lemma A.rank B.size
        """,
    ),
}


def _expand(listing: str, relations: Names) -> list[Names]:
    entries = [entry for line in listing.strip().splitlines() for entry in line.strip().split(";")]
    named = [entry[1:].split() if entry.startswith("*") else [*relations, *entry.split()] for entry in entries]
    return [tuple(sorted(names, key=lambda name: "AHB".index(name[0]))) for names in named]


TEMPLATES = [
    *(names for family in FAMILIES.values() for names in _expand(family.with_head, ("A.rel",))),
    *(names for family in FAMILIES.values() for names in _expand(family.with_sister, ("A.rel", "B.rel"))),
]
