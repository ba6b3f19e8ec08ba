"""Trained models: their cards, their file, and those that come with Ordino."""

from engine.models.card import Card
from engine.models.catalogue import bundled_model, bundled_names, load_model
from engine.models.fitting import best_model, choose_model, fitting_model
from engine.models.model import Model

__all__ = [
    "Card",
    "Model",
    "best_model",
    "bundled_model",
    "bundled_names",
    "choose_model",
    "fitting_model",
    "load_model",
]
