"""The page Grammar: where a relation goes, all of a model's entries, and word-order profiles side by side."""

from pages.views.grammar import entries, placement, profile
from pages.views.grammar.choices import choices, write_link
from pages.widgets import counts
from pages.widgets.tabs import open_tab

tab, container = open_tab("grammar_tab", {"where": "Where does it go?", "browse": "Browse", "profile": "Profile"})
with container:
    {"where": placement.show, "browse": entries.show, "profile": profile.show}[tab](choices())
write_link(choices())
counts.show_opened()
