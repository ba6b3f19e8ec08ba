"""The choices that change a realization."""

from dataclasses import dataclass, fields
from os import PathLike
from typing import TYPE_CHECKING, Literal, get_args

from engine.errors import OrdinoError
from engine.sections.registry import SECTIONS, ordering_names

if TYPE_CHECKING:
    from engine.lexicon.form_table import FormTable

Order = str
"""The name of an ordering model."""
Inflect = Literal["full", "seq2seq", "lexicon", "none"]
Tags = Literal["xpos", "upos"]
Normalize = Literal["corpus", "head"]
Backend = Literal["builtin", "alto"]

CHOICES: dict[str, tuple[str, ...]] = {
    "order": ordering_names(),
    "inflect": get_args(Inflect),
    "tags": get_args(Tags),
    "normalize": get_args(Normalize),
    "backend": get_args(Backend),
}
MAX_K = 1000


@dataclass(frozen=True, kw_only=True)
class Settings:
    """One field for each flag of the command line. `tags`, `normalize` and `adapt` concern `irtg` alone."""

    order: Order = ordering_names()[0]
    inflect: Inflect = "full"
    hints: bool = True
    tags: Tags = "xpos"
    normalize: Normalize = "corpus"
    adapt: bool = False
    all_derivations: bool = False
    backend: Backend = "builtin"
    lm: str | None = None
    forms: "FormTable | None" = None
    """The user's own forms, from `read_forms`. They win over the model's."""

    def __post_init__(self) -> None:
        for name, choices in (CHOICES | {"order": ordering_names()}).items():
            if getattr(self, name) not in choices:
                raise OrdinoError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")
        for name in (each.name for each in fields(self) if each.type is bool):
            if getattr(self, name) not in (True, False):
                raise OrdinoError(f"{name} must be True or False, not {getattr(self, name)!r}")
        if not isinstance(self.lm, str | PathLike | None):
            raise OrdinoError(f"lm must be the name or the folder of a language model, not {self.lm!r}")
        if self.forms is not None and not hasattr(self.forms, "digest"):
            raise OrdinoError(f"forms must be a table, as in read_forms(path).table, not {self.forms!r}")

    @classmethod
    def given(cls, settings: "Settings | None") -> "Settings":
        """What a program has passed, or else the defaults."""
        if settings and not isinstance(settings, cls):
            raise OrdinoError(f'settings must be made by Settings, as in Settings(order="irtg"), not {settings!r}')
        return settings or cls()

    def __str__(self) -> str:
        """The settings that matter, for a signature.

        >>> print(Settings(hints=False))
        order:maxent|hints:no|inflect:full
        """
        parts = [f"order:{self.order}"]
        for name in (*SECTIONS[self.order].options, "hints", "inflect"):
            value = getattr(self, name)
            parts.append(f"{name}:{'yes' if value is True else 'no' if value is False else value}")
        if self.backend != "builtin":
            parts.append(f"backend:{self.backend}")
        if self.lm:
            parts.append(f"lm:{self.lm}")
        if self.forms:
            parts.append(f"forms:{self.forms.digest}")
        return "|".join(parts)
