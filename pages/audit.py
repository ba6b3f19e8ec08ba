"""The page Audit: a maintainer's files, and the likely annotation errors in them."""

import streamlit as st

from engine.jobs.audit import MAX_AUDITED_WORDS
from pages.state.visit import current
from pages.views.audit import findings, progress
from pages.views.audit.state import AuditState
from pages.widgets import display
from pages.widgets.cases import show_cases
from pages.widgets.release import release_chooser
from pages.widgets.uploader import uploader

_INTRODUCTION = {
    "Find annotation errors": (
        "An audit lists the words whose head, relation, order or features fit the rest of the treebank worst, such as "
        "a plural determiner on a singular noun."
    ),
    "In any language": (
        "The treebank is compared with itself, so no model is needed. The more sentences you give, the better it "
        f"works. The limit here is {MAX_AUDITED_WORDS:,} words."
    ),
    "You have the last word": (
        "Each finding gives its line in the file and the sentences that speak against it. Your files are not changed."
    ),
}

state = current().page(AuditState)
files, by_name = st.columns([3, 2], gap="large")
with files:
    uploader("The CoNLL-U files of one treebank", "audit_files", state.names, state.start, accept_multiple_files=True)
with by_name:
    release_chooser("audit_release", state.start_on)
if state.busy:
    progress.show(state)
elif not state.names:
    display.introduction(_INTRODUCTION)
else:
    if state.watch.error:
        display.error(state.watch.error, "There is no audit:")
    display.notices(state.notices, "warning")
    if state.findings is not None:
        findings.show(state, state.findings)
show_cases()
