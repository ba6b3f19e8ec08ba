"""Why a feature was supplied, and the treebank's cases for and against that reason."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from engine.agreement.features import NONE, parse
from engine.agreement.syntax import Syntax
from engine.ud.sentence import Sentence

Kind = Literal["agreement", "government", "lexical", "default"]


class Ground(NamedTuple):
    """A generalization about one feature of a word class, whose cases can be counted."""

    kind: Kind
    upos: str
    feature: str
    condition: str = ""
    """A controller's role, a cue or a lemma."""
    value: str = NONE
    """None for agreement, which holds of any value."""


class Instance(NamedTuple):
    """A word of a treebank that a ground is about, and any word that it depends on."""

    sentence: int
    words: tuple[int, ...]
    supports: bool


def agreements(syntax: Syntax, word: int) -> Iterator[tuple[Ground, int, bool]]:
    """Compare each feature of a word with each controller that has it too."""
    if feats := syntax.feats[word]:
        for controller in syntax.controllers(word):
            role = syntax.role(word, controller)
            for feature, value in feats.items():
                if offered := syntax.value(controller, feature):
                    yield Ground("agreement", syntax.words[word].upos, feature, role), controller.word, offered == value


def teaching(sentences: Iterable[Sentence]) -> Iterator[tuple[int, Syntax]]:
    """The trees whose features are their own, with their places."""
    return ((number, Syntax(each.tree)) for number, each in enumerate(sentences) if not each.borrowed)


def instances(ground: Ground, sentences: Sequence[Sentence]) -> list[Instance]:
    """Find what a ground's counts counted."""
    found = []
    for number, syntax in teaching(sentences):
        for word, own in enumerate(syntax.words):
            if own.upos != ground.upos:
                continue
            has_it = parse(own.feats).get(ground.feature) == ground.value
            if ground.kind == "agreement":
                met = ((other, same) for each, other, same in agreements(syntax, word) if each == ground)
                found += [Instance(number, (word, other), same) for other, same in met]
            elif ground.kind == "government":
                if cue := next((cue for cue in syntax.cues(word) if cue.key == ground.condition), None):
                    found.append(
                        Instance(number, (word,) if cue.word in (None, word) else (word, cue.word or 0), has_it)
                    )
            elif ground.kind == "default" or syntax.lemma(word) == ground.condition:
                found.append(Instance(number, (word,), has_it))
    return found
