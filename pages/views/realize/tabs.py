"""The tabs under the panels. Only the open one is drawn."""

from collections.abc import Callable

from pages.views.realize import alto, comparison, derivation, export, inflection, pruning
from pages.views.realize.selection import Selection
from pages.widgets.tabs import open_tab

_TABS: dict[str, tuple[str, Callable[[Selection], None]]] = {
    "derivation": ("Derivation", derivation.show),
    "grammar": ("Pruned grammar", pruning.show),
    "inflection": ("Inflection", inflection.show),
    "compare": ("Three models", comparison.show),
    "alto": ("alto", alto.show),
    "export": ("Export", export.show),
}
"""By their keys in links."""


def show(selection: Selection) -> None:
    """Draw the row of tabs, and the open one."""
    with open_tab("tabs", {key: label for key, (label, _) in _TABS.items()}, selection.state):
        _TABS[selection.state.tab][1](selection)
