"""Links: the address bar always holds what it takes to reopen the page as it stands.

Parameters are stable keys, never labels. A visitor's own input is in no link.
"""

from collections.abc import Container

import streamlit as st

_ARRIVAL = "link_followed"


def arrive() -> None:
    """Keep the parameters of the link that began this visit, for the page that it opens."""
    if _ARRIVAL not in st.session_state:
        st.session_state[_ARRIVAL] = st.query_params.to_dict()


def take(name: str, allowed: Container[str] | None = None) -> str | None:
    """A parameter of the link that the visitor followed, once; None afterwards, or if it is absent or not allowed."""
    value: str | None = st.session_state[_ARRIVAL].pop(name, None)
    return value if allowed is None or value in allowed else None


def take_number(name: str) -> int | None:
    """Like `take`, for a whole number that is not negative."""
    value = take(name) or ""
    return int(value) if value.isdecimal() and len(value) < 10 else None


def write(**parameters: str | int | None) -> None:
    """Put parameters in the address bar, or with None take them out. A change of page clears them all."""
    for name, value in parameters.items():
        if value is None:
            if name in st.query_params:
                del st.query_params[name]
        elif st.query_params.get(name) != str(value):
            st.query_params[name] = str(value)
