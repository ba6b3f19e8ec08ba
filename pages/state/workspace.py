"""The sentence in hand, with its model and settings. They follow the visitor from page to page."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import quote_plus

from pydantic import PositiveInt, ValidationError

from engine.errors import InputError, ModelError
from engine.explanation.forms import Override, overridden
from engine.models import Model
from engine.models.fitting import mismatch
from engine.models.text import MAX_TYPED
from engine.settings import Settings
from engine.ud.sentence import Layout, Sentence
from engine.ud.tree import Tree
from pages.state.corrections import Correction
from pages.state.examples import Example, examples
from pages.state.inputs import Input, Source, is_edit
from pages.state.links import MAX_PACKED, TOO_LARGE, Link, Parameters, adapter, pack, unpack
from pages.state.models import Models
from pages.state.page import Kept, PageState
from pages.state.settings import KeptSettings, amended, departures
from pages.state.typed import Typed, TypedSentences, model_for


class Choice(NamedTuple):
    """A model, by its name, with settings."""

    model: str
    settings: KeptSettings


class Text(NamedTuple):
    """An input as the browser keeps it."""

    name: str
    conllu: str
    layout: Layout | None = None


@dataclass
class Workspace(PageState):
    """It begins at the first example."""

    models: Models = field(default_factory=Models)
    inputs: dict[Source, Input] = field(default_factory=dict)
    source: Kept[Source] = "examples"
    chosen: Kept[str] = ""
    """The name of the model that was last chosen, on any page."""
    settings: Kept[KeptSettings] = field(default_factory=Settings)
    choices: Kept[dict[Source, Choice]] = field(default_factory=dict)
    """What each input was last shown with."""
    typed: Kept[list[Typed]] = field(default_factory=list)
    """Every sentence from the text box, so that Back and the menu lead to the earlier ones."""
    pasted: Kept[Text | None] = None
    opened: Kept[Text | None] = None
    places: Kept[dict[Source, int]] = field(default_factory=dict)
    overrides: Kept[dict[str, list[Override]]] = field(default_factory=dict)
    """The feature values that the visitor has chosen, by the key of their sentence."""
    _pasted_trees: Sequence[Tree] = ()

    def __post_init__(self) -> None:
        self.inputs["examples"] = Input("examples", [each.sentence for each in examples()])
        self.turn_to(0)

    @property
    def model_name(self) -> str:
        """One of `models`: English, if the chosen model is gone."""
        return self.chosen if self.chosen in self.models else "en"

    @property
    def model(self) -> Model:
        return self.models.use(self.model_name)

    @property
    def input(self) -> Input | None:
        """None until something has been uploaded or pasted."""
        return self.inputs.get(self.source)

    @property
    def example(self) -> Example | None:
        return examples()[self.inputs["examples"].place] if self.source == "examples" else None

    @property
    def typed_now(self) -> Typed | None:
        """The sentence in hand, if it was typed."""
        return self.typed[self.inputs["typed"].place] if self.source == "typed" else None

    @property
    def given(self) -> Sentence | None:
        """The sentence in hand as its input has it; None if there is none or it was refused."""
        current = self.input.current if self.input else None
        return current if isinstance(current, Sentence) else None

    @property
    def sentence(self) -> Sentence | None:
        """The sentence in hand, with the visitor's own values, and less its hints if they are off."""
        sentence = self.given and overridden(self.given, self.own_values)
        return sentence.without_hints() if sentence and not self.settings.hints else sentence

    @property
    def own_values(self) -> list[Override]:
        return self.overrides.get(self.sentence_key, [])

    def override(self, values: Sequence[Override]) -> None:
        """Let some feature values count as typed."""
        self.overrides[self.sentence_key] = [*self.own_values, *values]

    def drop_overrides(self) -> None:
        self.overrides.pop(self.sentence_key, None)

    @property
    def sentence_key(self) -> str:
        """Names the sentence in hand, for pages that keep something about each. A correction does not change it."""
        if self.typed_now and self.given and self.given.reference:
            return _digest(self.given.reference.forms)
        return self.tree_key

    @property
    def tree_key(self) -> str:
        """Names the tree in hand by its content."""
        return _digest((self.given.tree, self.given.ids)) if self.given else ""

    @property
    def sample(self) -> list[Tree]:
        """The trees that the model has to suit."""
        if self.input and self.source in ("upload", "paste"):
            return self.input.sample
        return [self.given.tree] if self.given else []

    @property
    def at_risk(self) -> bool:
        return bool(self.models.own) or "upload" in self.inputs

    def choose_model(self, name: str) -> None:
        self.chosen = name

    def change(self, **settings: Any) -> None:
        """Change some settings."""
        self.settings = replace(self.settings, **settings)

    def choose_source(self, source: Source) -> None:
        """Go to another input, and to the model and settings that it last had."""
        if source in self.inputs or source in ("upload", "paste"):
            self.source = source
            if source in self.inputs and source in self.choices:
                self._adopt(*self.choices[source])

    def turn_to(self, place: int) -> None:
        """Go to a sentence of the input. An example brings its own model and settings."""
        if given := self.input:
            given.turn_to(place)
            self.places[self.source] = given.place
            if example := self.example:
                self._adopt(example.model, example.settings)
            elif typed := self.typed_now:
                self._adopt(typed.model, self.settings)
            elif given.models:
                self._adopt(given.models[given.place], self.settings)

    def open(self, source: Source, new: Input, choice: Choice | None = None) -> None:
        """Go to a new input. Without `choice`, it gets the default settings and the model that suits it."""
        self.source, self.inputs[source] = source, new
        if choice or new.sample:
            self._adopt(*choice or (self.fitting(new.sample), Settings()))
        self.turn_to(new.place)

    def receive(self, source: Source, new: Input, choice: Choice | None = None) -> None:
        """Like `open`, but a visitor who has gone on to another input meanwhile stays there."""
        shown = self.source
        self.open(source, new, choice)
        self.choose_source(shown)

    def open_tree(self, text: Text, choice: Choice | None = None) -> None:
        """Go to a tree from a link or from another page."""
        self.opened = text
        self.open("opened", _read(text), choice)

    def type(self, text: str) -> None:
        """Go to a typed sentence. A model that the visitor preferred stays, as long as the language seems the same."""
        if not (text := text.strip()[: MAX_TYPED + 1]):
            return
        texts, last = [each.text for each in self.typed], self.choices.get("typed")
        if text not in texts:
            name = model_for(text, self.models)
            new = Typed(text, name or "en", name)
            if name and "typed" in self.inputs:
                before = self.typed[self.inputs["typed"].place]
                if before.model != name and model_for(before.text, self.models) == name:
                    new.choose_model(before.model, self.models)
            self.typed.append(new)
        place = texts.index(text) if text in texts else len(texts)
        choice = Choice(self.typed[place].model, last.settings if last else Settings())
        self.open("typed", self._typed_input(place), choice)

    def _typed_input(self, place: int = 0) -> Input:
        return Input("Typed text", TypedSentences(self.typed, self.models), place)

    def paste(self, conllu: str) -> None:
        """Take pasted text. An edit of the earlier text keeps the place, model and settings."""
        if not conllu.strip():
            self.close("paste")
            return
        old, choice = self.inputs.get("paste"), None
        self.pasted = Text("Pasted text", conllu, old.forced_layout if old else None)
        new = _read(self.pasted)
        if old and is_edit(self._pasted_trees, new.sample):
            new.place, choice = old.place, self.choices.get("paste")
        self._pasted_trees = new.sample or self._pasted_trees
        self.receive("paste", new, choice)

    def close(self, source: Source) -> None:
        """Put an input away."""
        self.inputs.pop(source, None)
        if source == "paste":
            self.pasted = None

    def force_layout(self, layout: Layout | None) -> None:
        """Read the input again, in this layout or in the one that it seems to have."""
        if (old := self.input) and old.content:
            self.inputs[self.source] = Input.read(old.name, old.content, layout)
            self.turn_to(old.place)
            if self.source == "paste" and self.pasted:
                self.pasted = self.pasted._replace(layout=layout)

    def fitting(self, trees: Sequence[Tree]) -> str:
        """The model for the visitor's own trees. One of their own stays chosen if it knows half of the lemmas."""
        if self.model_name in self.models.own and self.model.coverage(trees) >= 0.5:
            return self.model_name
        return self.models.fitting(trees)

    def departs_from(self, example: Example) -> bool:
        """Whether the model, or a setting that can change the ranking, is not the example's own."""
        usual = replace(example.settings, backend=self.settings.backend, all_derivations=self.settings.all_derivations)
        return (self.model_name, self.settings) != (example.model, usual)

    def return_to_input(self) -> None:
        """A model that was chosen on another page gives way, if it does not suit the sentence in hand."""
        last = self.choices.get(self.source)
        if not last or not self.sample:
            return
        if self.chosen not in self.models or (last.model != self.chosen and self._is_unsuited()):
            self.chosen = last.model if last.model in self.models else self.models.fitting(self.sample)

    def _is_unsuited(self) -> bool:
        return bool(mismatch(self.sample, self.model, self.models.own.values()))

    def note_choice(self) -> None:
        """Remember what the input is shown with."""
        self.choices[self.source] = Choice(self.chosen, self.settings)
        if typed := self.typed_now:
            typed.choose_model(self.chosen, self.models)

    def _adopt(self, model_name: str, settings: Settings) -> None:
        """The back end, the language model and the visitor's own forms hold for every input."""
        self.chosen = model_name
        self.settings = replace(settings, backend=self.settings.backend, lm=self.settings.lm, forms=self.settings.forms)
        self.note_choice()

    def load(self, dumped: Mapping[str, str]) -> None:
        super().load(dumped)
        if self.typed:
            self.inputs["typed"] = self._typed_input()
        if self.pasted:
            self.inputs["paste"] = _read(self.pasted)
            self._pasted_trees = self.inputs["paste"].sample
        if self.opened:
            self.inputs["opened"] = _read(self.opened)
        for source, given in self.inputs.items():
            given.turn_to(self.places.get(source, 0))
        if not self.input:
            self.choose_source("examples")

    def follow(self, link: Link) -> None:
        """Go to the input that a link names, or else to the first example."""
        self.change(backend="builtin", lm=None)
        keys = [example.key for example in examples()]
        source: Source = link.get("input", Source, "examples")
        if source == "examples":
            self.source = source
            self.turn_to(keys.index(link.text("example", keys) or keys[0]))
        elif source in self.inputs:
            self.choose_source(source)
            self.turn_to(link.get("sentence", PositiveInt, 1) - 1)
            self._adopt(self.chosen, Settings())
        else:
            self.choose_source(source)
            if link.text("sentence"):
                raise InputError(
                    "The input that this address is about is not here. “Share” makes a link that holds it."
                )
        if packed := link.text("tree"):
            self.open_tree(Text("Shared tree", unpack(packed)[0], link.get("layout", Layout, None)))
        elif text := link.text("text"):
            self.type(text)
            self._adopt(self.chosen, Settings())
            if typed := self.typed_now:
                typed.parser = link.text("parser", self.models) or typed.parser
                if packed := link.text("corrections"):
                    with suppress(ValidationError):
                        typed.made[:] = adapter(list[Correction]).validate_json(unpack(packed)[0])
        if packed := link.text("values"):
            with suppress(ValidationError):
                self.overrides[self.sentence_key] = adapter(list[Override]).validate_json(unpack(packed)[0])

    def follow_choices(self, link: Link) -> None:
        """Take the model and those settings that a link names."""
        self.settings = amended(self.settings, link.parameters)
        if name := self.models.named_by(link.text("model")):
            self.chosen = name
        elif link.text("model"):
            raise ModelError(
                f"The model that this link names is not here, so you see {self.models.label(self.model_name)}. "
                "If it is someone's own model, upload its file on the page Models, and go back."
            )

    def link(self) -> Parameters:
        """The input, with whatever differs from an example's own model and settings, or from the defaults."""
        if example := self.example:
            return {"example": example.key, **self._departures(example.model, example.settings)}
        if not self.input:
            return {"input": self.source}
        return {"input": self.source, "sentence": self.input.place + 1, **self._departures("", Settings())}

    def _departures(self, model: str, settings: Settings) -> Parameters:
        key = self.models.key(self.model_name)
        return {"model": None if key == model else key, **departures(self.settings, settings)}

    def shared(self) -> Parameters:
        values = {"values": pack(json.dumps(self.own_values)) if self.own_values else None}
        if self.example or not self.input or not self.given:
            return values
        if typed := self.typed_now:
            if len(quote_plus(typed.text)) > MAX_PACKED:
                raise InputError(TOO_LARGE)
            made = {
                "parser": None if typed.parser in self.models.own else typed.parser,
                "corrections": pack(json.dumps(typed.made)) if typed.made else None,
            }
            return {"input": None, "sentence": None, "text": typed.text, **made, **values}
        tree = pack(self.input.current_text)
        return {"input": None, "sentence": None, "layout": self.input.layout, "tree": tree, **values}


def _digest(content: object) -> str:
    return sha256(repr(content).encode()).hexdigest()[:12]


def _read(text: Text) -> Input:
    return Input.read(text.name, text.conllu.encode(errors="replace"), text.layout)
