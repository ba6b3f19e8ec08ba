"""The panel "Why not mine?": the rival, and the verdict on it."""

from functools import partial

import streamlit as st

from engine.explanation import Explanation
from engine.explanation.moves import moved_words
from engine.explanation.rival import Rank, move
from engine.render.arcs import arc_diagram
from engine.render.linearization import Linearization
from engine.render.palette import Role
from engine.sections.registry import ordering_names
from engine.ud.sentence import detokenize
from pages.state.binding import bound, clicked, component
from pages.state.visit import workspace
from pages.views.pairs.state import open_in_pairs
from pages.views.why.chart import chart
from pages.views.why.view import View
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.sentences import marked
from pages.widgets.study_link import study_link

_MOST_TYPED = 30_000
_CONTEXT = 3
_WIDTH = 650


def show(view: View) -> None:
    """Take a rival by typing, picking or dragging, and weigh the best order against it."""
    found = view.explanation
    with st.container(key="rival_row", horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.heading("Why not mine?", "rival")
        typed = view.question.rival if isinstance(view.question.rival, str) else ""
        st.text_input(
            "Your order",
            placeholder="Type the words in your order",
            label_visibility="collapsed",
            **bound("rival_text", typed, lambda text: view.challenge(text[:_MOST_TYPED])),
        )
        _picker(view, found)
    _draggable(view, found)
    if found.obstacle:
        _obstacle(view, found)
        return
    counts, (weighed, outcome, sides) = Counts(), view.verdict
    marks = [display.badge("tie", "tie", HELP["tie"]), " "] if weighed.tie else []
    verdict = element(
        "p", element("strong", *marks, outcome), " ", display.quoting(weighed.because), css="verdict", role="status"
    )
    counts.show(display.join([verdict, chart(weighed.terms, counts, sides)]), "verdict", view.pick)
    study_link(view.result.model, view.tree, weighed.best.order, weighed.order, "study")
    if found.rival and found.rival.lifts:
        display.heading("The rival's arcs", "crossing arcs")
        figure(_diagram(view, found), "rival_arcs")


def _picker(view: View, found: Explanation) -> None:
    """A menu of the original and the lower derivations. It closes when drawn anew, as each choice makes it."""
    result, best = view.result, view.result.best.surface.tokens
    rows: dict[str, tuple[tuple[int, ...], list[object]]] = {}
    if original := result.sentence.reference:
        rows["original"] = original.order, [view.own_name, marked(original.tokens, best, _CONTEXT)]
    for place, each in enumerate(result.candidates[1:], 1):
        rows[f"candidate:{place}"] = each.order, [Rank(each.rank), marked(each.surface.tokens, best, _CONTEXT)]
    chosen = next((pick for pick, (order, _) in rows.items() if order == found.order), None)
    table = display.table([], [cells for _, cells in rows.values()], picks=list(rows), selected=chosen)
    if rows:
        figure(element("details", element("summary", "or pick one"), table, css="menu"), "rival_menu", view.pick)


def _draggable(view: View, found: Explanation) -> None:
    """The rival's words or, if it has none, the best order's."""
    best = view.result.best
    order, surface = found.order or best.order, found.surface or best.surface
    moved = moved_words(view.baseline, order)
    tiles = [
        element("bdi", form.text, css="tile words moved" if word in moved else "tile words", data_word=word, tabindex=0)
        for word, form in zip(order, surface.forms, strict=True)
    ]
    note = element("span", "drag the words", css="small", title=HELP["drag"])
    markup = element("div", *tiles, note, css="draggable", dir="rtl" if view.right_to_left else "ltr")

    def dropped(drop: object) -> None:
        word, _, gap = str(drop).partition(" ")
        if word in map(str, order) and gap in map(str, range(len(order) + 1)):
            view.challenge(move(view.tree, order, int(word), int(gap)))

    component("drag", "tiles", {"markup": markup}, drop=dropped)


def _obstacle(view: View, found: Explanation) -> None:
    """Why a rival cannot be derived. Where the visitor gave none, that is the answer to why a word stands there."""
    kind = found.obstacle.kind if found.obstacle else ""
    with st.container(key="obstacle", gap="xsmall"):
        if view.question.rival or view.question.around is None or not found.surface:
            display.message(display.quoting(found.outcome), level="info" if kind == "alone" else "warning")
        else:
            quoted = view.baseline.quote(view.head if view.focus is None else view.focus)
            lead = (
                f"The phrase of {quoted} has no other order."
                if view.focus is None
                else f"{quoted} can stand nowhere else."
            )
            cause = f" The nearest try, “{found.surface.text}”, fails: {found.reason}."
            display.message(element("strong", display.quoting(lead)), display.quoting(cause))
        if found.surface:
            figure(_diagram(view, found), "rival_arcs")
        change = workspace().change
        if kind == "hint":
            st.button("Weigh it without hints", **clicked("no_hints", partial(change, hints=False)))
        elif kind in ("rule", "crossing") and not view.baseline.explainer.two_sided:
            st.button("Weigh it with constraints", **clicked("to_maxent", partial(change, order=ordering_names()[0])))
        elif kind == "words" and "parser" in view.result.model.parts:
            _pair_link(view)


def _pair_link(view: View) -> None:
    """Typed words that are not the tree's may be other forms of them, which the page Pairs can judge."""
    own = view.result.sentence.reference
    if st.button("Judge the two as a pair, forms and all", key="to_pairs"):
        first = detokenize(own.tokens) if own and own.tokens else view.result.text
        open_in_pairs(first, view.question.typed, workspace().model_name)


def _diagram(view: View, found: Explanation) -> str:
    """The rival's, with any words at fault in colour."""
    roles: dict[int, Role] = dict.fromkeys(found.obstacle.words if found.obstacle else (), "against")
    forms = [form.text for form in found.surface.forms] if found.surface else []
    return arc_diagram(Linearization(view.tree, found.order, forms), roles=roles, width=_WIDTH)
