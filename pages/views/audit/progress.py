"""How far an audit has come."""

import streamlit as st

from pages.state.binding import clicked
from pages.views.audit.state import AuditState


@st.fragment(run_every=1)
def show(state: AuditState) -> None:
    """Draw the bar, and the whole page anew once the audit has ended."""
    state.update()
    if not state.watch.job:
        st.rerun()
    with st.container(key="audit_progress", horizontal=True, vertical_alignment="center"):
        doing = "Waiting for another visitor's audit…" if state.watch.job.waiting else f"{state.watch.step.name}…"
        st.progress(min(1.0, state.watch.step.share), doing)
        st.button("Cancel", **clicked("audit_cancel", state.cancel))
