"""The templates from which `maxent` makes its constraints, chosen on dev data. A model file keeps its own list.

Each names the relation of A, and of B if it speaks of B, unless it starts with `*`.
"""

_WITH_HEAD = """
    ;A.upos;A.xpos;A.lemma;A.feats;A.size;A.marker;A.deps;A.wh;A.ending;A.tail;A.xtail;A.shape;A.punct;A.rank;A.core
    A.case;A.det;A.cc;A.aux;A.adverb;A.opening A.closing;A.beginning
    H.upos;H.xpos;H.lemma;H.rel;H.feats;H.deps;H.core;H.punct;H.opening;H.closing;H.marker;H.wh;H.size;H.ending;H.aux
    A.upos H.upos;A.xpos H.xpos;A.lemma H.upos;A.lemma H.xpos;A.lemma H.lemma;A.lemma H.rel;A.upos H.lemma
    A.upos H.upos H.rel;A.feats H.upos;A.feats H.verbform;A.prontype H.verbform;A.xtail H.xtail
    A.size H.upos;A.size A.upos;A.weight A.lemma;A.weight H.rel;A.weight H.lemma;A.deps H.upos;A.deps A.upos
    A.marker H.upos;A.marker H.lemma;A.marker A.lemma;A.marker A.weight;A.marker H.rel;A.marker A.verbform
    A.marker H.opening;A.lemma H.opening;A.weight H.opening;A.upos H.opening;A.peers H.opening;H.rel H.opening
    A.marker H.closing;A.lemma H.closing;A.weight H.closing;H.opening H.closing;A.weight H.opening H.closing
    A.marker H.punct;A.lemma H.punct;A.punct H.punct;A.punct H.lemma;A.upos H.punct;A.core A.verbform
    A.wh H.rel;A.wh H.punct;A.wh A.upos H.upos;H.wh H.punct;H.wh H.rel;A.wh A.marker;A.lemma H.wh
    A.lemma H.core;A.upos H.core;A.weight H.core;H.lemma H.core;H.rel H.core;A.marker H.core;H.verbform H.core
    A.lemma A.side;A.lemma A.rank;A.lemma A.rank H.rel;A.lemma A.rank H.upos;A.rank H.deps;A.lemma A.side H.punct
    A.shape H.shape;A.shape H.lemma;A.lemma H.shape;A.ending H.upos;A.tail H.upos;A.peers A.weight;A.det H.lemma
    A.lemma H.det;A.lemma H.marker;A.lemma H.aux;H.upos H.degree;A.subject A.marker;A.lemma A.deps
    A.letters;A.digits;A.suffix;A.modifier;A.inner;A.person;H.governor;H.sentence;H.suffix;H.digits;H.inner;H.person
    H.modifier;A.digits H.lemma;A.digits H.digits;A.lemma H.digits;A.suffix H.upos;A.letters H.upos;A.letters H.letters
    A.upos A.letters;A.lemma H.governor;A.marker H.governor;H.rel H.governor;H.rel H.sentence;H.wh H.sentence
    A.upos H.rel H.sentence;A.inner H.punct;A.inner H.opening;A.inner H.closing;A.inner A.marker;A.lemma A.modifier
    A.person H.upos;A.person H.person;A.lemma H.subject;A.marker H.subject;A.lemma H.adverb;A.lemma H.verbform
    A.lemma H.cc;A.det H.upos;A.lemma A.det;A.lemma H.degree;A.weight H.weight;A.size H.size;A.adverb A.lemma
    A.core H.lemma;A.aux H.lemma
    *A.lemma;*A.upos H.upos;*A.size;*A.marker;*A.wh;*A.tail;*H.upos H.rel
"""

_WITH_SISTER = """
    ;H.upos;H.xpos;H.rel;H.lemma;H.punct;H.opening;H.closing;H.core;H.wh;H.verbform
    A.upos;A.xpos;A.lemma;A.feats;A.size;A.marker;A.deps;A.wh;A.ending;A.tail;A.xtail;A.shape;A.punct;A.core;A.case
    A.det;A.cc;A.peers;A.opening A.closing
    A.upos B.upos;A.xpos B.xpos;A.lemma B.lemma;A.size B.size;A.weight B.weight;A.marker B.marker;A.tail B.tail
    A.xtail B.xtail;A.feats B.feats;A.shape B.shape;A.punct B.punct;A.case B.case
    A.lemma B.upos;A.lemma B.weight;A.lemma B.marker;A.marker B.weight;A.marker B.upos;A.upos B.weight;A.lemma B.wh
    A.lemma H.upos;A.upos H.upos;A.marker H.upos;A.marker H.lemma;A.marker A.lemma;A.marker A.weight;A.weight H.upos
    A.lemma H.punct;A.lemma H.rel;A.wh H.punct;A.wh H.rel;H.wh H.punct;A.lemma H.wh;A.lemma H.core;A.lemma H.closing
    A.rank;A.lemma A.side;A.lemma A.rank;A.lemma A.side B.lemma;A.lemma A.rank B.weight;A.lemma A.side B.marker
    A.lemma A.rank H.opening;A.lemma A.rank H.closing;A.lemma A.side B.punct;A.lemma A.rank B.upos;A.rank B.rank
    A.lemma A.side B.cc;A.lemma A.rank B.peers;A.lemma A.rank H.rel
    *A.size B.size;*A.upos B.upos;*A.lemma B.upos;*A.marker B.marker;*A.tail B.tail;*A.rel A.lemma A.rank B.size
"""


def _expand(listing: str, relations: tuple[str, ...]) -> list[tuple[str, ...]]:
    entries = [entry for line in listing.strip().splitlines() for entry in line.strip().split(";")]
    named = [entry[1:].split() if entry.startswith("*") else [*relations, *entry.split()] for entry in entries]
    return [tuple(sorted(names, key=lambda name: "AHB".index(name[0]))) for names in named]


TEMPLATES = _expand(_WITH_HEAD, ("A.rel",)) + _expand(_WITH_SISTER, ("A.rel", "B.rel"))
