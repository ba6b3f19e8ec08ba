"""The panel "Why not mine?": the rival, and the verdict on it."""

from functools import partial

import streamlit as st

from engine.explanation import Explanation
from engine.explanation.moves import moved_words
from engine.explanation.rival import move
from engine.render.arcs import arc_diagram
from engine.render.linearization import Linearization
from engine.render.palette import Role
from engine.sections.registry import ordering_names
from engine.study.alternation import Alternation
from engine.ud.sentence import detokenize
from pages.state.binding import bound
from pages.state.visit import workspace
from pages.views.pairs.state import open_in_pairs
from pages.views.study.state import open_in_study
from pages.views.why.chart import chart
from pages.views.why.view import View
from pages.widgets import display
from pages.widgets.board import Board, slot
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

_MOST_TYPED = 30_000
_WIDTH = 650


def lay_out(view: View) -> None:
    """Take a rival by typing, picking or dragging, and make room for the verdict."""
    with st.container(key="rival_row", horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.heading("Why not mine?", "rival")
        st.text_input(
            "Your order",
            placeholder="Type the words in your order",
            label_visibility="collapsed",
            **bound("rival_text", view.question.in_field, lambda text: view.challenge(text[:_MOST_TYPED])),
        )
        slot("rival_menu")
    slot("tiles", "drag")
    slot("verdict")


def fill(board: Board, view: View) -> None:
    """Weigh the best order against the rival."""
    found = view.explanation
    board.slots["rival_menu"], board.slots["tiles"] = _menu(view, found), _tiles(view, found)
    board.slots["verdict"] = (_obstacle if found.obstacle else _verdict)(board, view, found)


def drop(view: View, dropped: str) -> None:
    """Follow a drag of one of the tiles, which names a word and a gap."""
    word, _, gap = dropped.partition(" ")
    order = view.explanation.order or view.result.best.order
    if word in map(str, order) and gap in map(str, range(len(order) + 1)):
        view.challenge(move(view.tree, order, int(word), int(gap)))


def _verdict(board: Board, view: View, found: Explanation) -> Html:
    weighed, outcome, sides = view.verdict
    marks = [display.badge("tie", "tie", HELP["tie"]), " "] if weighed.tie else []
    said = element("strong", *marks, outcome), " ", display.quoting(weighed.because)
    parts = [element("p", *said, css="verdict", role="status"), chart(weighed.terms, board.counts, sides)]
    if alternation := Alternation.between(view.tree, weighed.best.order, weighed.order):
        opening = partial(open_in_study, alternation, view.result.model)
        parts.append(board.button("Study this choice", opening, HELP["study this choice"], css="quiet"))
    if found.rival and found.rival.lifts:
        parts += [display.title("The rival's arcs", "crossing arcs"), _diagram(view, found)]
    return display.join(parts)


def _menu(view: View, found: Explanation) -> Html:
    """A menu of the original and the lower derivations. It closes when drawn anew, as each choice makes it."""
    rows = view.listed_rivals
    chosen = next((pick for pick, (order, _) in rows.items() if order == found.order), None)
    table = display.table([], [cells for _, cells in rows.values()], picks=list(rows), selected=chosen)
    return element("details", element("summary", "or pick one"), table, css="menu") if rows else Html()


def _tiles(view: View, found: Explanation) -> Html:
    """The rival's words or, if it has none, the best order's."""
    best = view.result.best
    order, surface = found.order or best.order, found.surface or best.surface
    moved = moved_words(view.baseline, order)
    tiles = [
        element("bdi", form.text, css="tile words moved" if word in moved else "tile words", data_word=word, tabindex=0)
        for word, form in zip(order, surface.forms, strict=True)
    ]
    note = element("span", "drag the words", css="small", title=HELP["drag"])
    return element("div", *tiles, note, css="draggable", dir="rtl" if view.right_to_left else "ltr")


def _obstacle(board: Board, view: View, found: Explanation) -> Html:
    """Why a rival cannot be derived. Where the visitor gave none, that is the answer to why a word stands there."""
    kind = found.obstacle.kind if found.obstacle else ""
    if view.question.rival or view.question.around is None or not found.surface:
        parts = [display.boxed(display.quoting(found.outcome), level="info" if kind == "alone" else "warning")]
    else:
        quoted = view.baseline.quote(view.head if view.focus is None else view.focus)
        lead = (
            f"The phrase of {quoted} has no other order." if view.focus is None else f"{quoted} can stand nowhere else."
        )
        cause = f" The nearest try, “{found.surface.text}”, fails: {found.reason}."
        parts = [display.boxed(element("strong", display.quoting(lead)), display.quoting(cause))]
    if found.surface:
        parts.append(_diagram(view, found))
    change = workspace().change
    if kind == "hint":
        parts.append(board.button("Weigh it without hints", partial(change, hints=False)))
    elif kind in ("rule", "crossing") and not view.baseline.explainer.two_sided:
        parts.append(board.button("Weigh it with constraints", partial(change, order=ordering_names()[0])))
    elif kind == "words" and "parser" in view.result.model.parts:
        parts.append(board.button("Judge the two as a pair, forms and all", partial(_open_pair, view)))
    return element("div", *parts, css="obstacle")


def _open_pair(view: View) -> None:
    """Typed words that are not the tree's may be other forms of them, which the page Pairs can judge."""
    own = view.result.sentence.reference
    first = detokenize(own.tokens) if own and own.tokens else view.result.text
    open_in_pairs(first, view.question.typed, workspace().model_name)


def _diagram(view: View, found: Explanation) -> Html:
    """The rival's, with any words at fault in colour."""
    roles: dict[int, Role] = dict.fromkeys(found.obstacle.words if found.obstacle else (), "against")
    forms = [form.text for form in found.surface.forms] if found.surface else []
    drawn = arc_diagram(Linearization(view.tree, found.order, forms), roles=roles, width=_WIDTH)
    return display.drawing(drawn, "rival-arcs")
