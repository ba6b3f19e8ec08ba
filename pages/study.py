"""The page Study: an alternation over whole treebanks, and a sketch of a language."""

from pages.state.visit import current
from pages.views.study import alternation, sketch
from pages.views.study.state import StudyState
from pages.widgets.cases import show_cases
from pages.widgets.tabs import open_tab

state = current().page(StudyState)
tabs = {"study": "Study an alternation", "sketch": "Sketch a language"}
with open_tab("study_tab", tabs, state):
    {"study": alternation.show, "sketch": sketch.show}[state.tab](state)
show_cases()
