"""The page Study: an alternation over whole treebanks, a sketch of a language, and an audit of a treebank's files."""

from pages.state.visit import current
from pages.views.study import alternation, audit, sketch
from pages.views.study.state import StudyState
from pages.widgets.cases import show_cases
from pages.widgets.tabs import open_tab

state = current().page(StudyState)
tabs = {"study": "Study an alternation", "sketch": "Sketch a language", "audit": "Audit a treebank"}
with open_tab("study_tab", tabs, state):
    {"study": alternation.show, "sketch": sketch.show, "audit": audit.show}[state.tab](state)
show_cases()
