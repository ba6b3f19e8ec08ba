"""Relations, tags and features that a model has never seen, each with what may have been meant.

>>> from engine.models import bundled_model
>>> print(*unknown_labels(Word("cat", "NOUN", feats="Number=Plurr", deprel="nsubjj"), bundled_model("en")), sep="\\n")
the relation “nsubjj” is unknown; did you mean “nsubj”?
the feature “Number=Plurr” is unknown; did you mean “Number=Plur”?
"""

from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from engine.explanation.placement import census_of
from engine.lexicon.tags import features
from engine.models import Model
from engine.ud.reading.fields import RELATIONS, UPOS_TAGS
from engine.ud.tree import Word

_NAMES = {"deprel": "relation", "upos": "tag", "xpos": "XPOS tag", "feats": "feature"}
_LIKENESS = 0.7
_MOST_LISTED = 17


class Unknown(NamedTuple):
    """A label in one of a word's fields."""

    field: str
    label: str
    meant: str
    """The known label that is most like it; empty if none is."""
    known: tuple[str, ...]

    def __str__(self) -> str:
        text = f"the {_NAMES[self.field]} “{self.label}” is unknown"
        if self.meant:
            return f"{text}; did you mean “{self.meant}”?"
        return (
            f"{text}; the model knows {', '.join(self.known)}." if 0 < len(self.known) <= _MOST_LISTED else f"{text}."
        )


def known_features(model: Model) -> set[str]:
    """Each `Name=Value` of the model's treebank."""
    return {pair for tags in model.morphology.lexicon.lemmas_by_tags for pair in features(tags.feats)}


def unknown_labels(word: Word, model: Model) -> list[Unknown]:
    """Those of a word's labels that neither the model's treebank nor UD's lists of relations and tags have."""
    pairs = known_features(model)
    checks: list[tuple[str, str, Collection[str]]] = [
        ("deprel", word.deprel, {*RELATIONS, *census_of(model).relations}),
        ("upos", word.upos, UPOS_TAGS),
        ("xpos", word.xpos, {tags.xpos for tags in model.morphology.lexicon.lemmas_by_tags} - {""}),
    ]
    for pair in features(word.feats):
        name = pair.partition("=")[0]
        checks.append(("feats", pair, {each for each in pairs if each.startswith(f"{name}=")} or pairs))
    return [
        Unknown(field, label, "".join(get_close_matches(label, known, 1, _LIKENESS)), tuple(sorted(known)))
        for field, label, known in checks
        if label and label not in known
    ]
