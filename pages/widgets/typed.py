"""A typed sentence on the page: the text box, its parse, and how its order stands among all the orders."""

import streamlit as st

from engine.explanation import Explanation, explain, wording
from engine.models.text import ParsedSentence
from engine.realization import Realization
from pages.state.binding import bound
from pages.state.visit import Level, current, workspace
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.tree_editor import tree_editor

_FORMS_NAMED = 3


def text_box() -> None:
    """The field for a sentence, with its button."""
    state = workspace()
    with st.container(key="text_box", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.text_input(
            "Your sentence",
            placeholder="Type a sentence, such as: She turned off it.",
            label_visibility="collapsed",
            **bound("typed_text", state.typed_now.text if state.typed_now else "", state.type),
        )
        # Leaving the field is what sends the text, so the button needs to do nothing more.
        st.button("Ask", key="ask", type="primary")


def parse_editor() -> None:
    """The parse of the sentence in hand, if it was typed, with the means to correct it."""
    state = workspace()
    if (typed := state.typed_now) and isinstance(state.given, ParsedSentence):
        made = typed.made
        undo = (lambda: made and made.pop()) if made else None
        tree_editor(state.given.annotation, state.models[typed.parser], "parse", made.append, undo)


def folded_parse_editor() -> None:
    """The same behind a title that opens it, for a page that draws the tree anyway."""
    if workspace().typed_now:
        with st.expander("The tree is a parser's guess. Check or correct it", key="parse_fold", type="compact"):
            parse_editor()


def standing(result: Realization, reasons: bool = True) -> None:
    """Say where a typed sentence's order ranks, what beats it or comes next, and which forms the model would change."""
    if not isinstance(result.sentence, ParsedSentence) or not (typed := result.sentence.reference):
        return
    is_best = typed.order == result.best.order
    found = current().remember("standing", id(result), lambda: explain(result, None if is_best else typed.order))
    parts = [_best(found) if is_best else _beaten(found), display.quoting(found.because) if reasons else ""]
    changes = _other_forms(result, dict(zip(typed.order, typed.forms, strict=True))) if is_best else Html()
    with st.container(key="standing"):
        level: Level = "success" if (is_best or found.tie) and not changes else "info"
        display.message(display.join(filter(None, [*parts, changes]), " "), level=level)


def _best(found: Explanation) -> Html:
    if not found.rival:
        return element("strong", "Yours is the only order that these words can have.")
    other = display.join(["“", display.words(found.rival.text), "”"])
    if found.tie:
        return display.join([element("strong", "Your order ties for first place"), " with ", other, "."])
    odds = wording.odds(found.log_odds or 0)
    return display.join([element("strong", "Your order ranks 1st."), " It beats the next, ", other, f", by {odds}."])


def _beaten(found: Explanation) -> Html:
    best = display.join(["“", display.words(found.best.text), "”"])
    if found.log_odds is None:
        return display.join([element("strong", "Your order cannot be derived: "), display.quoting(f"{found.reason}.")])
    if found.tie:
        return display.join([element("strong", "Your order ties for first place"), " with ", best, "."])
    if found.log_odds < 0:
        return element("strong", "Your order is better than any that the search reached.")
    odds = wording.odds(found.log_odds)
    place = f"Your order ranks {found.rank}." if found.rank else "Your order is not the best."
    return display.join([element("strong", place), " ", best, f" beats it by {odds}."])


def _other_forms(result: Realization, typed: dict[int, str]) -> Html:
    pairs = zip(result.best.order, result.best.surface.forms, strict=True)
    changes = [
        f"“{form.text}” for “{typed[word]}”" for word, form in pairs if form.text.casefold() != typed[word].casefold()
    ]
    more = ", and more" if len(changes) > _FORMS_NAMED else ""
    return display.quoting(f"The model would write {', '.join(changes[:_FORMS_NAMED])}{more}.") if changes else Html()
