"""The model card: where a model came from, who is to be credited, and how good it is."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from engine.errors import ModelError

FORMAT_VERSION = 2
SMALL_TREEBANK = 40_000
"""With fewer training words than this, users are warned."""
LOW_LAS = 75


@dataclass(frozen=True, kw_only=True)
class Card:
    """The first part is the trainer's to give; training fills in the rest."""

    name: str = ""
    language: str = ""
    source: str = ""
    tag: str = ""
    downloads: tuple[str, ...] = ()
    """The addresses of the source files. Only those of a bundled model may ever be opened."""
    licence: str = ""
    licence_text: str = field(default="", repr=False)
    contributors: str = ""
    note: str = ""

    files: tuple[str, ...] = ()
    sentences: int = 0
    words: int = 0
    sentence_ids: tuple[str, ...] = field(default=(), repr=False)
    settings: Mapping[str, Any] = field(default_factory=dict)
    dev_scores: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each ordering model, `bleu`, `nist` and `dist` on the dev sentences."""
    las: float | None = None
    """How many in a hundred dev words the parser gives the right head and relation, from raw text."""
    format_version: int = FORMAT_VERSION

    @property
    def disclosure(self) -> str:
        """What someone who is given the model's file learns of its treebank."""
        if self.settings.get("sentences_kept"):
            return "The model holds every training sentence, so whoever gets it can read the treebank."
        return "The model holds no training sentence, but its word list goes with it, names included."

    @property
    def warning(self) -> str | None:
        """A plain warning if the training data was small."""
        if self.words >= SMALL_TREEBANK:
            return None
        return f"Trained on only {self.words:,} words: expect mistakes in rare constructions and unfamiliar words."

    @property
    def parser_warning(self) -> str | None:
        """A plain warning if the parser is often wrong."""
        if self.las is None or self.las >= LOW_LAS:
            return None
        return f"This model's parser attaches only {self.las:.0f} words in 100 rightly, so check the tree."

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Any) -> "Card":
        """Read a card, checking the kind of each value. Keys that it does not know are passed over."""
        if not isinstance(data, dict):
            raise ModelError('a card must be a JSON object, such as {"language": "Welsh"}')
        blank = cls()
        values = {each.name: data[each.name] for each in fields(cls) if each.name in data}
        if not isinstance(las := values.pop("las", None), int | float | None) or not 0 <= (las or 0) <= 100:
            raise ModelError("the card's las must be a number from 0 to 100")
        for name, value in values.items():
            kind = type(getattr(blank, name))
            if isinstance(value, list) and kind in (tuple, str) and all(isinstance(item, str) for item in value):
                values[name] = tuple(value) if kind is tuple else "; ".join(value)
            elif not isinstance(value, kind):
                expected = {str: "text", tuple: "a list of texts", int: "a whole number", dict: "an object"}[kind]
                raise ModelError(f"the card's {name} must be {expected}")
        for scores in values.get("dev_scores", {}).values():
            if not (isinstance(scores, dict) and all(isinstance(score, int | float) for score in scores.values())):
                raise ModelError("the card's dev_scores must be numbers")
        return cls(**values, las=las)
