r"""Ordino turns an unordered Universal Dependencies tree into a sentence, and shows why it chose that order.

The names in `__all__` are the public API; all else may change. They are imported when first used.

>>> from engine import Tree, Word, realize
>>> words = [
...     Word("sleep", "VERB", feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"),
...     Word("John", "PROPN", feats="Number=Sing", deprel="nsubj", head=0),
... ]
>>> realize(Tree(words)).text
'John sleeps'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.version import __version__

_HOMES = {
    "engine.errors": ("InputError", "ModelError", "OrdinoError"),
    "engine.evaluation.comparison": ("Evaluation", "evaluate"),
    "engine.explanation": ("Explanation", "explain"),
    "engine.lexicon.table_reading": ("read_forms",),
    "engine.judgement.verdict": ("Judgement", "judge"),
    "engine.models": ("Card", "Model", "bundled_names", "load_model"),
    "engine.realization": ("Candidate", "Realization", "realize", "realize_all"),
    "engine.settings": ("Settings",),
    "engine.models.text": ("annotate",),
    "engine.training.model": ("train",),
    "engine.ud.reading": ("read", "read_text"),
    "engine.ud.sentence": ("Refusal", "Sentence"),
    "engine.ud.tree": ("Tree", "Word"),
}

if TYPE_CHECKING:
    from engine.errors import InputError, ModelError, OrdinoError
    from engine.evaluation.comparison import Evaluation, evaluate
    from engine.explanation import Explanation, explain
    from engine.judgement.verdict import Judgement, judge
    from engine.lexicon.table_reading import read_forms
    from engine.models import Card, Model, bundled_names, load_model
    from engine.models.text import annotate
    from engine.realization import Candidate, Realization, realize, realize_all
    from engine.settings import Settings
    from engine.training.model import train
    from engine.ud.reading import read, read_text
    from engine.ud.sentence import Refusal, Sentence
    from engine.ud.tree import Tree, Word

__all__ = [
    "Candidate",
    "Card",
    "Evaluation",
    "Explanation",
    "InputError",
    "Judgement",
    "Model",
    "ModelError",
    "OrdinoError",
    "Realization",
    "Refusal",
    "Sentence",
    "Settings",
    "Tree",
    "Word",
    "__version__",
    "annotate",
    "bundled_names",
    "evaluate",
    "explain",
    "judge",
    "load_model",
    "read",
    "read_forms",
    "read_text",
    "realize",
    "realize_all",
    "train",
]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module 'engine' has no attribute {name!r}")
