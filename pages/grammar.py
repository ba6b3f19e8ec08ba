"""The page Grammar: where a relation goes, all of a model's entries, and word-order profiles side by side."""

from pages.state.visit import current
from pages.views.grammar import entries, placement, profile
from pages.views.grammar.state import GrammarState
from pages.widgets import counts
from pages.widgets.tabs import open_tab

state = current().page(GrammarState)
with open_tab("grammar_tab", {"where": "Where does it go?", "browse": "Browse", "profile": "Profile"}, state):
    {"where": placement.show, "browse": entries.show, "profile": profile.show}[state.tab](state)
counts.show_opened()
