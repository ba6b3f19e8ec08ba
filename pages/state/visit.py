"""One visitor's input, model and settings. They belong to no widget, so they survive a change of page."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from engine.models import Model, best_model
from engine.settings import Settings
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree
from pages.state import links, models
from pages.state.examples import SWITCH, Example, amended, examples
from pages.state.inputs import Input, Source

DEFAULT_K = 5
MAX_LISTED = 100
"""The most derivations that a page lists."""


class Visit:
    """It begins at the first example, or where the link that the visitor followed says."""

    def __init__(self) -> None:
        self.source: Source = "examples"
        self.inputs: dict[Source, Input] = {"examples": Input("examples", [each.sentence for each in examples()])}
        self.settings = Settings()
        self._model_name = ""
        self._pasted: Sequence[Tree] = ()
        self._set_aside: dict[Source, tuple[str, Settings]] = {}

        keys = [example.key for example in examples()]
        self.turn_to(keys.index(links.take("example", keys) or keys[0]))
        self._model_name = links.take("model", models.names()) or self._model_name
        self.change(lm=links.take("lm", models.language_models()))
        self.settings = amended(self.settings, {name: links.take(name) for name in asdict(self.settings)})
        self.k = min(links.take_number("k") or DEFAULT_K, MAX_LISTED)

    @property
    def model_name(self) -> str:
        """One of `models.names()`: English, if the chosen model has been removed."""
        return self._model_name if self._model_name in models.names() else "en"

    @property
    def model(self) -> Model:
        return models.model(self.model_name)

    @property
    def input(self) -> Input | None:
        """None until something has been uploaded or pasted."""
        return self.inputs.get(self.source)

    @property
    def example(self) -> Example | None:
        return examples()[self.inputs["examples"].place] if self.source == "examples" else None

    @property
    def sentence(self) -> Sentence | None:
        """The sentence in hand, less its hints if they are off; None if there is none or it was refused."""
        current = self.input.current if self.input else None
        if not isinstance(current, Sentence):
            return None
        return current if self.settings.hints else current.without_hints()

    def choose_model(self, name: str) -> None:
        self._model_name = name

    def change(self, **settings: Any) -> None:
        """Change some settings."""
        self.settings = replace(self.settings, **settings)

    def choose_source(self, source: Source) -> None:
        """Go to another input, and to the model and settings that it last had."""
        self._set_aside[self.source] = self._model_name, self.settings
        self.source = source
        if source in self.inputs and source in self._set_aside:
            self._model_name, self.settings = self._set_aside[source]

    def turn_to(self, place: int) -> None:
        """Go to a sentence of the input. An example brings its own model and settings."""
        self.inputs[self.source].turn_to(place)
        if example := self.example:
            self._adopt(example.model, example.settings)

    def open(self, new: Input) -> None:
        """Take an uploaded file or pasted text. An edit of pasted text keeps the place and the settings."""
        old = self.input
        self.inputs[self.source] = new
        if self.source == "paste" and old and _is_edit(self._pasted, new.sample):
            new.turn_to(old.place)
        elif new.sample:
            self.start_on(new.sample)
        if self.source == "paste":
            self._pasted = new.sample or self._pasted

    def start_on(self, trees: Sequence[Tree]) -> None:
        """Begin on the visitor's own trees: with the default settings, and the model that knows most of their lemmas.

        A model of the visitor's own stays chosen if it knows half of them.
        """
        if self.model_name in models.own() and self.model.coverage(trees) >= 0.5:
            self._adopt(self.model_name, Settings())
        else:
            self._adopt(models.name_of(best_model(trees, models.own().values())), Settings())

    def _adopt(self, model_name: str, settings: Settings) -> None:
        self._model_name = model_name
        self.settings = replace(settings, backend=self.settings.backend, lm=self.settings.lm)

    def departs_from(self, example: Example) -> bool:
        """Whether the model, or a setting that can change the ranking, is not the example's own."""
        usual = replace(example.settings, backend=self.settings.backend, all_derivations=self.settings.all_derivations)
        return (self.model_name, self.settings) != (example.model, usual)

    def write_link(self) -> None:
        """Put the example in the address bar, with whatever differs from its own model and settings."""
        example = self.example
        usual = {"model": example.model, "k": DEFAULT_K, **asdict(example.settings)} if example else {}
        chosen = {"model": self.model_name, "k": self.k, **asdict(self.settings)}
        changed = {name: value for name, value in chosen.items() if example and value != usual[name]}
        if self.model_name in models.own():
            changed.pop("model", None)
        written = {on: word for word, on in SWITCH.items()}
        values = {name: written[value] if isinstance(value, bool) else value for name, value in changed.items()}
        links.write(example=example.key if example else None, **(dict.fromkeys(chosen) | values))


def _is_edit(old: Sequence[Tree], new: Sequence[Tree]) -> bool:
    """Whether at least half of the new lemmas were there before."""
    before, after = (
        {word.lemma for tree in trees for word in tree.words if word.lemma.isalpha()} for trees in (old, new)
    )
    return len(before & after) * 2 >= len(after)


def current() -> Visit:
    """This visitor's state."""
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit
