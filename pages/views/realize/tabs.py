"""The tabs under the panels. Only the open one is drawn."""

from collections.abc import Callable

from pages.views.realize import alto, comparison, derivation, export, inflection, pruning
from pages.views.realize.view import View
from pages.widgets.tabs import open_tab

_TABS: dict[str, tuple[str, Callable[[View], None]]] = {
    "derivation": ("Derivation", derivation.show),
    "grammar": ("Pruned grammar", pruning.show),
    "inflection": ("Inflection", inflection.show),
    "compare": ("Three models", comparison.show),
    "alto": ("alto", alto.show),
    "export": ("Export", export.show),
}
"""By their keys in links."""


def show(view: View) -> None:
    """Draw the row of tabs, and the open one."""
    opened, tab = open_tab("tabs", {key: label for key, (label, _) in _TABS.items()})
    with tab:
        _TABS[opened][1](view)
