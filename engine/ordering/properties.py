"""What constraints and n-grams may ask about a word: each property's value, its wording, and the linguist's factor.

Nothing here belongs to one language. Saved models name these properties, so one may be added, but none may change its
name or its values. That is why a phrase's length in four bands is stored as `weight`.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from engine.ordering.phrase_facts import NONE, QUESTION, PhraseFacts, by_value, digits, features_among, shape
from engine.ud.tree import Tree

LIFTED = "↑"
"""Follows the relation of a lifted member, which constraints thereby tell from the head's own dependents."""
_CORE = {"nsubj", "csubj", "obj", "iobj", "expl", "cop", "aux", "ccomp", "xcomp", "mark"}

Column = Callable[[PhraseFacts], list[str]]
"""A property's value for each word of a tree. The empty string means unknown, and no constraint applies to that."""
Columns = Mapping[str, Sequence[str]]


class Factor(StrEnum):
    """What a linguist would call a reason for an order; the most telling first."""

    WH = "question word"
    PRONOUN = "pronoun"
    LENGTH = "length"
    WORD = "this very word"
    MARKER = "adposition or subordinator"
    DEFINITENESS = "definiteness"
    CLAUSE = "clause type"
    WORD_CLASS = "word class"
    FEATURES = "features"
    CONTENTS = "what the phrase contains"
    PUNCTUATION = "punctuation"
    HINTS = "hints"
    ADJACENCY = "adjacency"
    RELATION = "relation"
    CROSSING = "crossing arcs"


class Property(NamedTuple):
    """One thing that can be asked about a word or its phrase."""

    column: Column
    factor: Factor
    present: str
    """How it reads with a value."""
    absent: str = ""
    """How it reads with `NONE`."""
    plain: bool = True
    """Whether a grammarian would think of it, or it only stands in for what she would."""
    several: bool = False
    """Whether a value is a list."""
    needs: Literal["", "hints", "xpos", "feats"] = ""
    """What an input may lack, so that training sometimes hides it."""


def _lemma(read: Callable[[str], str]) -> Column:
    return lambda facts: by_value(read, facts.lemmas)


def _features(*names: str) -> Column:
    return lambda facts: by_value(lambda feats: features_among(feats, names), facts.feats)


def _lemmas_of(*relations: str) -> Column:
    return lambda facts: facts.of_dependents(facts.lemmas, relations)


def _bands(numbers: Callable[[PhraseFacts], Sequence[int]], limits: tuple[int, ...], *names: str) -> Column:
    return lambda facts: by_value(lambda number: names[bisect_left(limits, number)], numbers(facts))


def _tail(lemma: str) -> str:
    """The last morpheme, where a treebank marks them, and else the last letter."""
    return lemma.rpartition("+")[2] if "+" in lemma[1:-1] else lemma[-1:]


def _side(hint: int | None) -> str:
    return "" if not hint else "left" if hint < 0 else "right"


_FINE_LENGTH = ((1, 2, 3, 4, 6, 9, 14, 24), "1", "2", "3", "4", "5–6", "7–9", "10–14", "15–24", "25 or more")
_COARSE_LENGTH = ((1, 3, 8), "1", "2–3", "4–8", "9 or more")
_LETTERS = ((2, 3, 4, 6, 8), "1–2", "3", "4", "5–6", "7–8", "9 or more")
_DEGREE = ((0, 1, 2, 3, 4, 5), "0", "1", "2", "3", "4", "5", "6 or more")

PROPERTIES: Mapping[str, Property] = {
    # The word itself
    "rel": Property(lambda facts: [word.deprel for word in facts.words], Factor.RELATION, "itself {}"),
    "upos": Property(lambda facts: [word.upos for word in facts.words], Factor.WORD_CLASS, "tagged “{}”"),
    "xpos": Property(lambda facts: [word.xpos for word in facts.words], Factor.WORD_CLASS, "tagged “{}”", needs="xpos"),
    "xtail": Property(
        lambda facts: by_value(lambda xpos: xpos.rpartition("+")[2], [word.xpos for word in facts.words]),
        Factor.WORD_CLASS,
        "with a tag ending in {}",
        plain=False,
        needs="xpos",
    ),
    "lemma": Property(lambda facts: facts.lemmas, Factor.WORD, "“{}”"),
    "lifted": Property(lambda facts: [""] * len(facts.words), Factor.RELATION, "{}"),
    "style": Property(lambda facts: [""] * len(facts.words), Factor.CLAUSE, "in {}", plain=False),
    "peers": Property(lambda facts: facts.peers, Factor.RELATION, "{} of its relation", plain=False),
    # Its spelling
    "ending": Property(_lemma(lambda lemma: lemma[-2:]), Factor.WORD, "ending in “{}”", plain=False),
    "suffix": Property(_lemma(lambda lemma: lemma[-3:] if len(lemma) > 4 else ""), Factor.WORD, "ending in “{}”"),
    "tail": Property(_lemma(_tail), Factor.WORD, "ending in “{}”", plain=False),
    "beginning": Property(_lemma(lambda lemma: lemma[:1]), Factor.WORD, "beginning with “{}”", plain=False),
    "digits": Property(_lemma(digits), Factor.WORD, "with digits as in “{}”", plain=False),
    "letters": Property(
        _bands(lambda facts: list(map(len, facts.lemmas)), *_LETTERS), Factor.WORD, "of {} letters", plain=False
    ),
    "shape": Property(lambda facts: [shape(word.lemma) for word in facts.words], Factor.WORD, "{}", plain=False),
    # Its features
    "feats": Property(
        lambda facts: facts.feats,
        Factor.FEATURES,
        "{}",
        plain=False,
        several=True,
        needs="feats",
    ),
    "case": Property(_features("Case", "Definite"), Factor.FEATURES, "{}", several=True, needs="feats"),
    "person": Property(_features("Person", "Number", "Animacy"), Factor.FEATURES, "{}", several=True, needs="feats"),
    "prontype": Property(_features("PronType", "Poss", "Polarity"), Factor.FEATURES, "{}", several=True, needs="feats"),
    "verbform": Property(_features("VerbForm", "Mood", "Voice"), Factor.CLAUSE, "{}", several=True, needs="feats"),
    "mood": Property(lambda facts: facts.moods, Factor.CLAUSE, "{}", needs="feats"),
    "tensed": Property(
        lambda facts: [mood and ("tensed" if mood == "finite" else "tenseless") for mood in facts.moods],
        Factor.CLAUSE,
        "{}",
        needs="feats",
    ),
    # The length of its phrase, which counts words that are lifted out of it too
    "size": Property(_bands(lambda facts: facts.sizes, *_FINE_LENGTH), Factor.LENGTH, "{} words long"),
    "weight": Property(_bands(lambda facts: facts.sizes, *_COARSE_LENGTH), Factor.LENGTH, "{} words long"),
    "degree": Property(
        _bands(lambda facts: [len(own) for tree in facts.trees for own in tree.dependents], *_DEGREE),
        Factor.LENGTH,
        "with {} dependents",
        plain=False,
    ),
    # What its phrase contains
    "marker": Property(
        _lemmas_of("case", "mark"), Factor.MARKER, "marked by “{}”", "with no adposition or subordinator"
    ),
    "det": Property(_lemmas_of("det"), Factor.DEFINITENESS, "with the determiner “{}”", "with no determiner"),
    "cc": Property(_lemmas_of("cc"), Factor.CONTENTS, "with the conjunction “{}”", "with no conjunction"),
    "aux": Property(_lemmas_of("aux", "cop"), Factor.CONTENTS, "with the auxiliary “{}”", "with no auxiliary"),
    "adverb": Property(_lemmas_of("advmod"), Factor.CONTENTS, "with the adverb “{}”", "with no adverb"),
    "modifier": Property(
        _lemmas_of("amod", "compound", "nummod"),
        Factor.CONTENTS,
        "modified by “{}”",
        "with no adjective, numeral or compound",
    ),
    "subject": Property(
        lambda facts: facts.of_dependents([word.upos for word in facts.words], ("nsubj",)),
        Factor.CONTENTS,
        "whose subject is {}",
        "with no subject",
    ),
    "deps": Property(
        lambda facts: facts.of_dependents([word.deprel for word in facts.words]),
        Factor.CONTENTS,
        "whose dependents are {}",
        "with no dependents",
        plain=False,
        several=True,
    ),
    "core": Property(
        lambda facts: facts.of_dependents(facts.relations, _CORE),
        Factor.CONTENTS,
        "with {}",
        "with no argument, auxiliary or subordinator",
        plain=False,
        several=True,
    ),
    # Questions and relative clauses
    "wh": Property(lambda facts: facts.wh_depths, Factor.WH, "a wh-{}", "with no wh-word", needs="feats"),
    "whphrase": Property(lambda facts: facts.wh_phrases, Factor.WH, "a wh-phrase, {}", "no wh-phrase", needs="feats"),
    "moves": Property(
        lambda facts: [kind if kind in ("", NONE) else "wh" for kind in facts.wh_phrases],
        Factor.WH,
        "a {}-phrase",
        "no wh-phrase",
        needs="feats",
    ),
    "subordinated": Property(
        lambda facts: facts.of_dependents([word.upos for word in facts.words], ("mark",)),
        Factor.MARKER,
        "introduced by {}",
        "with no subordinator",
    ),
    "whrel": Property(
        lambda facts: facts.wh_dependents,
        Factor.CLAUSE,
        "with a wh-phrase in its {}",
        "with no wh-phrase",
        needs="feats",
    ),
    "clause": Property(
        lambda facts: facts.clause_types, Factor.CLAUSE, "heading a {}", "heading no question or relative clause"
    ),
    "asking": Property(
        lambda facts: [kind if kind == QUESTION else "" for kind in facts.clause_types], Factor.CLAUSE, "heading a {}"
    ),
    "governor": Property(
        lambda facts: [NONE if head is None else facts.words[head].upos for head in facts.heads],
        Factor.CLAUSE,
        "whose own head is {}",
        "the root",
    ),
    # Punctuation
    "punct": Property(
        lambda facts: facts.punctuation,
        Factor.PUNCTUATION,
        "with the punctuation “{}”",
        "with no punctuation",
        plain=False,
    ),
    "inner": Property(
        lambda facts: facts.inner_marks,
        Factor.PUNCTUATION,
        "with “{}” somewhere in its phrase",
        "with no punctuation anywhere in its phrase",
        plain=False,
    ),
    "sentence": Property(
        lambda facts: facts.of_roots(facts.punctuation),
        Factor.PUNCTUATION,
        "in a sentence punctuated by “{}”",
        "in a sentence without punctuation",
    ),
    "opening": Property(
        lambda facts: facts.outer_marks[0],
        Factor.PUNCTUATION,
        "with “{}” before it",
        "with no punctuation before it",
        plain=False,
        needs="hints",
    ),
    "closing": Property(
        lambda facts: facts.outer_marks[1],
        Factor.PUNCTUATION,
        "with “{}” after it",
        "with no punctuation after it",
        needs="hints",
    ),
    # Hints
    "side": Property(
        lambda facts: by_value(_side, [word.hint or 0 for word in facts.words]),
        Factor.HINTS,
        "hinted to the {}",
        plain=False,
        needs="hints",
    ),
    "rank": Property(lambda facts: facts.hint_ranks, Factor.HINTS, "hinted as {}", plain=False, needs="hints"),
}
NAMES = tuple(PROPERTIES)

_REWORDED = {
    "1 words long": "one word",
    "with 0 dependents": "with no dependents",
    "with 1 dependents": "with one dependent",
    "only of its relation": "the only one",
    "several of its relation": "one of several",
    "itself root": "the root",
    "heading a relative": "heading a relative clause",
}


class Description(dict[str, list[str]]):
    """The columns of some trees, laid end to end, by the names of their properties. Each is worked out when needed."""

    def __init__(self, *trees: Tree) -> None:
        self._facts = PhraseFacts(trees)
        self.starts = self._facts.starts
        """Each tree's first row, and lastly the number of rows."""

    def __missing__(self, name: str) -> list[str]:
        self[name] = column = PROPERTIES[name].column(self._facts)
        return column


class _Part(dict[str, list[str]]):
    def __init__(self, whole: Description, rows: slice) -> None:
        self._whole, self._rows = whole, rows

    def __missing__(self, name: str) -> list[str]:
        self[name] = column = self._whole[name][self._rows]
        return column


def by_tree(described: Description) -> list[Columns]:
    """Each tree's own columns."""
    return [_Part(described, slice(*rows)) for rows in pairwise(described.starts)]


_of_one, _of_several = lru_cache(maxsize=256)(Description), lru_cache(maxsize=1)(Description)


def describe(*trees: Tree) -> Description:
    """The properties of the words of one tree or more. A batch is large, and is only kept for its next stage."""
    return _of_one(*trees) if len(trees) == 1 else _of_several(*trees)


def when_lifted(name: str, value: str) -> str:
    """A property's value for a word as a member of its host's domain."""
    return {"rel": value + LIFTED, "lifted": "lifted"}.get(name, value)


def is_plain(name: str, value: str) -> bool:
    """Whether a grammarian would think of this condition."""
    return PROPERTIES[name].plain and (value != NONE or name == "lemma")


def in_words(conditions: Mapping[str, str], noun: str = "") -> str:
    """Describe a word by its tag and relation, its lemma, and the rest in brackets.

    >>> in_words({"rel": "obj↑", "upos": "NOUN", "size": "5–6"})
    'lifted NOUN obj (5–6 words long)'
    """
    rest = dict(conditions)
    tags = [rest.pop(name) for name in ("upos", "xpos") if rest.get(name, "")[:1].isalpha()]
    noun = noun or rest.pop("rel", "dependent")
    lifted = ["lifted"] if rest.pop("lifted", "") or noun.endswith(LIFTED) else []
    words = [*lifted, *tags, noun.removesuffix(LIFTED)]
    if "lemma" in rest:
        words.append(PROPERTIES["lemma"].present.format(rest.pop("lemma")))
    qualifiers = []
    for name, value in rest.items():
        known = PROPERTIES[name]
        written = ", ".join(value.replace("|", " ").split()) if known.several else value
        qualifier = known.absent if known.absent and value == NONE else known.present.format(written)
        qualifiers.append(_REWORDED.get(qualifier, qualifier))
    return " ".join(words) + (f" ({', '.join(qualifiers)})" if qualifiers else "")
