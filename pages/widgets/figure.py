"""A component that shows our own SVG or HTML and reports what was clicked."""

from collections.abc import Callable

from pages.state.binding import component


def figure(markup: str, key: str, on_pick: Callable[[str], None] | None = None) -> None:
    """Show markup from `engine.render` or `display`; nothing here escapes it. Its CSS selector is `.st-key-KEY`.

    With `on_pick`, each element with a `data-pick` attribute can be clicked or chosen by keyboard, and the function is
    called with that attribute's value before the page runs again. A word's value is its index in the tree.
    """
    data = {"markup": markup, "clickable": on_pick is not None}
    component("figure", key, data, pick=lambda value: on_pick and on_pick(str(value)))
