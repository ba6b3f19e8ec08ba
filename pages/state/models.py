"""The models that a visitor may choose: the bundled ones, their own, and the language models that the server allows.

A model is only ever looked up by its name here, so no page can be made to open a path.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from itertools import count

from engine.errors import ModelError
from engine.models import Model, best_model, bundled_model, bundled_names
from engine.models.card import Card
from engine.models.catalogue import bundled_card
from engine.ud.tree import Tree
from pages.state.memory import note_use

MAX_OWN = 4
"""How many models of their own one visitor may hold."""


@cache
def _bundled() -> dict[str, Card]:
    cards = {name: bundled_card(name) for name in bundled_names()}
    return dict(sorted(cards.items(), key=lambda each: (not each[0].startswith("en"), each[1].language)))


class Models(Mapping[str, Model]):
    """By name: the visitor's own models, then English, then the other bundled ones by language."""

    def __init__(self) -> None:
        self.own: dict[str, Model] = {}
        """The models that this visitor trained or uploaded. They reach nobody else."""
        self._keys: dict[str, str] = {}

    def __getitem__(self, name: str) -> Model:
        if name not in self:
            raise KeyError(name)
        return self.own.get(name) or bundled_model(name)

    def __contains__(self, name: object) -> bool:
        return name in self.own or name in _bundled()

    def __iter__(self) -> Iterator[str]:
        return iter([*self.own, *_bundled()])

    def __len__(self) -> int:
        return len(self.own) + len(_bundled())

    def use(self, name: str) -> Model:
        """The model that a visitor is working with. It takes the place in memory of one that was used long ago."""
        if name in _bundled():
            note_use(name)
        return self[name]

    def card(self, name: str) -> Card:
        """A model's card, without opening the model."""
        return self.own[name].card if name in self.own else _bundled()[name]

    def name_of(self, wanted: Model) -> str:
        """The name under which a model is listed."""
        return next((name for name, each in self.own.items() if each is wanted), wanted.name)

    def label(self, name: str) -> str:
        """The name with its language, for a menu."""
        return " · ".join(filter(None, (self.card(name).language, name, "yours" if name in self.own else "")))

    def key(self, name: str) -> str:
        """What stands for a model in a link. For one's own it is the same for everyone who has that file."""
        return self._keys.get(name, name)

    def named_by(self, key: str | None) -> str | None:
        """The name that a key stands for, if that model is here."""
        return next((name for name in self if self.key(name) == key), None)

    def fitting(self, trees: Sequence[Tree]) -> str:
        """The name of the model that suits some trees best."""
        return self.name_of(best_model(trees, self.own.values()))

    def add(self, new: Model, wanted: str) -> str:
        """Keep a model for this visitor, and return its name: the one asked for, numbered if that is taken."""
        if len(self.own) >= MAX_OWN:
            raise ModelError(f"you can hold {MAX_OWN} models of your own at a time; download and remove one first")
        free = next(each for number in count(1) if (each := f"{wanted}-{number}" if number > 1 else wanted) not in self)
        self.own[free], self._keys[free] = new, f"own-{sha256(new.to_bytes()).hexdigest()[:8]}"
        return free

    def remove(self, name: str) -> None:
        self.own.pop(name, None)
        self._keys.pop(name, None)


def language_models() -> list[str]:
    """The names or folders that the server's owner lists, with commas between, in `ORDINO_LMS`."""
    return [name.strip() for name in os.environ.get("ORDINO_LMS", "").split(",") if name.strip()]
