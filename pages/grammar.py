"""The page Grammar: where a relation goes, a sketch, what is lifted, a model's entries, and profiles side by side."""

from pages.state.visit import current
from pages.views.grammar import entries, lifts, placement, profile, sketch
from pages.views.grammar.state import GrammarState
from pages.widgets import cases, counts
from pages.widgets.tabs import open_tab

_TABS = {
    "where": ("Where does it go?", placement.show),
    "sketch": ("Sketch", sketch.show),
    "lifts": ("Crossing arcs", lifts.show),
    "browse": ("Browse", entries.show),
    "profile": ("Profile", profile.show),
}

state = current().page(GrammarState)
with open_tab("grammar_tab", {key: label for key, (label, _) in _TABS.items()}, state):
    _TABS[state.tab][1](state)
counts.show_opened()
cases.show_cases()
