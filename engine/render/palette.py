"""The colours that carry meaning, the same on every page and in every exported figure."""

from typing import Literal, NamedTuple

Role = Literal["head", "for", "against", "added", "tie", "difference", "muted", "ink", "paper"]


class Colour(NamedTuple):
    """One colour on a light ground (and so in print), and its match on a dark one."""

    light: str
    dark: str


PALETTE: dict[Role, Colour] = {
    "head": Colour("#2b57a5", "#8fb4f7"),
    "for": Colour("#14795c", "#58c9a4"),
    "against": Colour("#bf3f24", "#f58e74"),
    "added": Colour("#946200", "#e8b552"),
    "tie": Colour("#7a4bb3", "#c0a0f0"),
    "difference": Colour("#b02f72", "#f48fbf"),
    "muted": Colour("#666c78", "#9aa1ae"),
    "ink": Colour("#22262e", "#e7e6e1"),
    "paper": Colour("#fdfcfa", "#15181e"),
}
