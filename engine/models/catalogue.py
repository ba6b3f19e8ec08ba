"""Finding models: the bundled ones by name, others by path, and the one that suits some trees."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from engine.errors import ModelError
from engine.models.model import Model
from engine.ud.tree import Tree

BUNDLED = Path(__file__).parent / "bundled"
SUFFIX = ".ordino"
_FAR_MORE = 0.2
"""A large model knows many words of related languages, so a fair share of known lemmas proves little."""


def bundled_names() -> list[str]:
    """The names of the models that come with Ordino."""
    return sorted(path.stem for path in BUNDLED.glob(f"*{SUFFIX}"))


@cache
def _bundled(name: str) -> Model:
    return Model((BUNDLED / f"{name}{SUFFIX}").read_bytes())


def load_model(name_or_path: str | os.PathLike[str] = "en") -> Model:
    """Open a bundled model by its name, or a model file by its path."""
    if isinstance(name_or_path, str) and name_or_path in bundled_names():
        return _bundled(name_or_path)
    try:
        return Model(Path(name_or_path).read_bytes())
    except OSError as error:
        raise ModelError(
            f"cannot open the model {os.fspath(name_or_path)}: {error.strerror}. "
            f"The bundled models are {', '.join(bundled_names())}"
        ) from error


def best_model(trees: Sequence[Tree], own: Iterable[Model] = ()) -> Model:
    """The model that fits the trees' lemmas best, unless one of the user's `own`, or else `en`, knows as many.

    A second model of a language, such as `en-2019`, is only used when it is asked for.
    """
    preferred = [*own, _bundled("en")]
    others = [_bundled(name) for name in bundled_names() if "-" not in name]
    best = max(preferred + others, key=lambda model: model.fit(trees))
    return max([*preferred, best], key=lambda model: model.coverage(trees) >= best.coverage(trees))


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
