"""The sentences that a visitor has typed, with their corrections. Each is parsed only when it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.annotation.sentence import Annotation
from engine.errors import InputError, OrdinoError
from engine.models.text import ParsedSentence, annotate_one, model_for_text, parsed_sentence
from engine.ud.sentence import Refusal
from pages.state.corrections import Correction, corrected
from pages.state.models import Models


@dataclass
class Typed:
    """One sentence from the text box. Models are held by their names."""

    text: str
    model: str
    parser: str
    """The last model with a parser that was chosen for it; empty while none fits its language."""
    corrections: dict[str, list[Correction]] = field(default_factory=dict)
    """Those made to each parser's tree."""

    @property
    def made(self) -> list[Correction]:
        """The corrections to the parse on show."""
        return self.corrections.setdefault(self.parser, [])

    def choose_model(self, name: str, models: Models) -> None:
        """A model without a parser is given the tree of the one before it."""
        if name != self.model and name in models and "parser" in models[name].parts:
            self.parser = name
        self.model = name


def model_for(text: str, models: Models) -> str:
    """The name of the model for a text's language; empty if there is none."""
    try:
        return models.name_of(model_for_text(text, models.own.values()))
    except OrdinoError:
        return ""


class TypedSentences(Sequence[ParsedSentence | Refusal]):
    """The sentences for a list of typed texts, which may grow and be corrected."""

    def __init__(self, typed: list[Typed], models: Models) -> None:
        self._typed, self._models = typed, models
        self._parsed: tuple[object, Annotation] | None = None
        self._corrected: tuple[object, ParsedSentence] | None = None

    def __len__(self) -> int:
        return len(self._typed)

    def __getitem__(self, place: Any) -> Any:
        try:
            return self._sentence(self._typed[place])
        except OrdinoError as error:
            cause = error.message if isinstance(error, InputError) else str(error)
            return Refusal(place + 1, str(place + 1), InputError(cause))

    def _sentence(self, typed: Typed) -> ParsedSentence:
        if typed.parser not in self._models:
            typed.parser = self._models.name_of(model_for_text(typed.text, self._models.own.values()))
        model, parse = self._models[typed.parser], (typed.text, self._models.key(typed.parser))
        if not self._parsed or self._parsed[0] != parse:
            self._parsed = parse, annotate_one(typed.text, model).annotation
        if not self._corrected or self._corrected[0] != (parse, typed.made):
            annotation = corrected(self._parsed[1], typed.made)
            self._corrected = (parse, list(typed.made)), parsed_sentence(annotation, model)
        return self._corrected[1]
