"""Widgets that show a value kept elsewhere."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def bound(key: str, value: T, change: Callable[[T], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and calls `change` with the new one before the page runs again."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}
