"""Which model fits some trees, and whether any does.

Jargon and invented words are open-class words, so it is the function words and the script that show a language.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import log
from typing import NamedTuple

from engine.errors import ModelError
from engine.files import FilePath
from engine.learning import binomial
from engine.models.catalogue import bundled_model, bundled_names, load_model
from engine.models.memory import content_lemmas, script
from engine.models.model import Model
from engine.ud.arguments import Item, check_sentences
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree, Word

SAMPLE = 50
"""How many sentences show a file's language."""

_FUNCTION_TAGS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_FUNCTION_RELATIONS = frozenset({"aux", "case", "cc", "cop", "det", "mark"})
_FAR_MORE = 0.2
"""A large model knows many words of related languages, so a fair share of known lemmas proves little."""
_MARGIN = 3.0
"""The log odds by which another language must beat English."""
_FAMILIAR = 0.6
"""The least share of its own language's function words that a model is taken to know."""
_DOUBT = 0.02
"""How unlikely a model's ignorance must be before the language counts as another."""
_TESTED = 500
_RARE_SCRIPT = 0.1
_FEW = 3
"""Fewer words than this do not show a script."""


def choose_model(model: Model | FilePath | None, items: Iterable[Item]) -> tuple[Model, Iterator[Item]]:
    """The model that is named, or else the one that fits the first of `items`; and all the items, still to be read."""
    rest = check_sentences(items)
    if model is not None:
        return model if isinstance(model, Model) else load_model(model), rest
    opening = list(islice(rest, SAMPLE))
    trees = [each.tree if isinstance(each, Sentence) else each for each in opening]
    return fitting_model([tree for tree in trees if isinstance(tree, Tree)]), chain(opening, rest)


def fitting_model(trees: Sequence[Tree], own: Iterable[Model] = ()) -> Model:
    """`best_model`, or a `ModelError` if the trees are clearly in a language that has no model."""
    best, words = best_model(trees, own), _Words.of(trees)
    if words.lack_grammar_of(best) or (words.lack_script_of(best) and len(words.lemmas) >= _FEW):
        raise ModelError(
            f"no model fits this language: the nearest, {best.name}, knows {best.coverage(trees):.0%} of the lemmas. "
            "Train one with `ordino train TREEBANK -o MODEL` and pass --model MODEL, or name a bundled model to use it"
        )
    return best


def best_model(trees: Sequence[Tree], own: Iterable[Model] = ()) -> Model:
    """The model that fits the trees best. The user's `own` come first, and `en` stays unless it is clearly beaten.

    A second model of a language, such as `en-2019`, is only used when it is asked for.
    """
    english = best = bundled_model("en")
    words = _Words.of(trees)
    if _known(english, words.lemmas) < (1 - _FAR_MORE) * len(words.lemmas):
        models = [english, *(bundled_model(name) for name in bundled_names() if "-" not in name)]
        if words.lack_script_of(english):
            best = max(models, key=lambda model: words.fit(model) + words.script_fit(model))
        elif words.prefer(rival := max(models, key=words.fit), english):
            against = sum(each.fit(english) > each.fit(rival) for each in (_Words.of([tree]) for tree in trees))
            best = rival if 2 * against < len(trees) else english
    return max([*own, best], key=lambda model: model.coverage(trees))


def _known(model: Model, lemmas: Iterable[str]) -> int:
    return sum(map(model.vocabulary.is_common, lemmas))


class _Words(NamedTuple):
    """What shows the language of some trees. Names and foreign words do not, unless there is nothing else."""

    lemmas: list[str]
    function_words: set[str]

    @classmethod
    def of(cls, trees: Iterable[Tree]) -> "_Words":
        words = [word for tree in trees for word in tree.words]
        native = [word for word in words if word.upos not in ("PROPN", "X") and "Foreign=Yes" not in word.feats]
        return cls(content_lemmas(native) or content_lemmas(words), set(content_lemmas(filter(_is_function, native))))

    def fit(self, model: Model) -> float:
        return model.vocabulary.fit(self.lemmas)

    def script_fit(self, model: Model) -> float:
        """The log likelihood of the words' scripts, which tells where the words themselves are unknown."""
        return sum(log(model.vocabulary.scripts.get(script(lemma), 0) + _RARE_SCRIPT) for lemma in self.lemmas)

    def lack_script_of(self, model: Model) -> bool:
        unknown = [lemma for lemma in self.lemmas if not model.vocabulary.is_common(lemma)]
        if 2 * len(unknown) <= len(self.lemmas):
            return False
        return 2 * sum(model.vocabulary.scripts.get(script(each), 0) < _RARE_SCRIPT for each in unknown) > len(
            self.lemmas
        )

    def lack_grammar_of(self, model: Model) -> bool:
        """A binomial test: whether the model knows fewer of the function words than it could in its own language."""
        tested = sorted(self.function_words)[:_TESTED]
        return binomial.at_most(_known(model, tested), len(tested), _FAMILIAR) < _DOUBT

    def prefer(self, rival: Model, default: Model) -> bool:
        """Whether the rival clearly fits better, and knows half of the words or nearly all the function words."""
        distinct = set(self.lemmas)
        odds = rival.vocabulary.fit(distinct) - default.vocabulary.fit(distinct)
        if odds < _MARGIN or _known(rival, distinct) <= _known(default, distinct):
            return False
        if rival.vocabulary.fit(self.function_words) < default.vocabulary.fit(self.function_words):
            return False
        knows_grammar = _known(rival, self.function_words) > (1 - _FAR_MORE) * len(self.function_words)
        return knows_grammar or _known(rival, self.lemmas) >= len(self.lemmas) / 2


def _is_function(word: Word) -> bool:
    return word.upos in _FUNCTION_TAGS if word.upos else word.deprel.partition(":")[0] in _FUNCTION_RELATIONS


def mismatch(trees: Sequence[Tree], model: Model, own: Iterable[Model] = ()) -> str | None:
    """A notice if most of the lemmas are unknown to `model`, or another knows far more. It names the one that fits."""
    if (known := model.coverage(trees)) >= 1 - _FAR_MORE:
        return None
    notice = f"the model {model.name} knows only {known:.0%} of these lemmas"
    best = best_model(trees, own)
    if (better := best.coverage(trees)) < known + _FAR_MORE:
        return f"{notice}, and no other model fits much better" if known < 0.5 else None
    language = f" ({best.card.language})" if best.card.language else ""
    return f"{notice}; the model {best.name}{language} knows {better:.0%}"
