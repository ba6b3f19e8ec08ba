"""The start and the end of each run: what comes from the browser's address and storage, and what goes back there.

The other half is static/keeper.js.
"""

from typing import NoReturn
from weakref import WeakValueDictionary

import streamlit as st
from pydantic import BaseModel, ValidationError
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages import PAGES
from pages.state.binding import component, events
from pages.state.links import Link
from pages.state.visit import Visit, current

NOTHING_STORED = "{}"
"""What a visit begins with where no browser is at the other end."""
_MOST_KEPT = 1_000_000
"""Characters in one field. A browser keeps about five million in all."""
_VISITS: WeakValueDictionary[str, Visit] = WeakValueDictionary()


class _Stored(BaseModel):
    """What the browser has from before a reload."""

    kept: dict[str, dict[str, str]] = {}
    unsent: dict[str, str] = {}
    left: str = ""
    """The token of the visit that this tab has left."""


def begin_run() -> bool:
    """Take up events and a link. Return False while the browser has yet to say what it has kept."""
    visit, known = current(), events()
    known.begin_run()
    if visit.token not in _VISITS:
        if st.context.url:
            component("keeper", "keeper", {"asking": known.run}, stored=_restore, abandoned=known.take_abandoned)
            return False
        _restore(NOTHING_STORED)
    if (context := get_script_run_ctx()) and context.is_history_navigation:
        visit.followed = Link(st.query_params.to_dict())
    return True


def is_partial_run() -> bool:
    """Whether only a fragment is being drawn."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def _restore(text: object) -> None:
    visit, known, link = current(), events(), Link(st.query_params.to_dict())
    if visit.token in _VISITS:
        return
    try:
        stored = _Stored.model_validate_json(str(text))
    except ValidationError:
        stored = _Stored()
    if left := _VISITS.get(stored.left):
        for state in list(left.states.values()):
            state.cancel()
    visit.load(stored.kept)
    visit.followed, known.unsent = link, stored.unsent
    _VISITS[visit.token] = visit


def finish_run() -> None:
    """Hand the browser what it is to keep, and write the address: once, so that a step is one entry in the history."""
    visit = current()
    dumped = visit.dump()
    kept = {
        kind: {name: text for name, text in fields.items() if len(text) <= _MOST_KEPT}
        for kind, fields in dumped.items()
    }
    at_risk = kept != dumped or any(state.at_risk for state in visit.states.values())
    component(
        "keeper",
        "keeper",
        {"kept": kept, "atRisk": at_risk, "token": visit.token, "run": events().run},
        stored=_restore,
        abandoned=events().take_abandoned,
    )
    events().finish_run()
    st.query_params.from_dict(visit.address())
    visit.followed = None


def go_to(page: str) -> NoReturn:
    """Open another page, named as its file is. Call this from a page's body, not from a callback."""
    # Without parameters, Streamlit would first empty the address, and Back would lead to that.
    st.switch_page(PAGES / f"{page}.py", query_params=st.query_params.to_dict())
