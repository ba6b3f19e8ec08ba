"""A treebank as the page Study holds it."""

from typing import NamedTuple

from engine.models import Model
from engine.ordering.treebank import Treebank


class Opened(NamedTuple):
    name: str
    treebank: Treebank
    credit: str = ""
    model: Model | None = None
    """The model that was trained on it."""
