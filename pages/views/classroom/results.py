"""The ranked derivations, and the three views of one of them."""

from functools import partial

import streamlit as st

from engine.irtg.algebras.base import EvaluationError
from engine.irtg.grammar import tree_of, write_weight
from engine.irtg.listing import MAX_ROWS, Listing
from engine.irtg.parsing import Result
from engine.irtg.steps import Step, Walk
from engine.irtg.term import bottom_up
from engine.irtg.tokens import excerpt
from engine.render.irtg import derivation_diagram, term_diagram
from pages.state.binding import bound
from pages.views.classroom.markup import move_markup, rule_card, stage_markup, term_markup
from pages.views.classroom.state import VIEWS, ClassroomState, Draft
from pages.views.classroom.stepping import show_steps
from pages.widgets import display
from pages.widgets.display import Html, code, element, words
from pages.widgets.figure import figure

_DRAWN_SYMBOLS = 300


def _ranking(draft: Draft, result: Result, engine: str) -> None:
    interpretations = result.analyses[0].grammar.interpretations
    strings = [name for name, each in interpretations.items() if each.algebra.noun == "string"]
    rows = []
    for number, (analysis, place) in enumerate(zip(result.analyses, result.places, strict=True), 1):
        cells = (
            element("td", place, display.term("tie", "=") if result.places.count(place) > 1 else "", css="number"),
            *(element("td", words(excerpt(analysis.text(name), 300))) for name in strings),
            element("td", code(excerpt(str(analysis.tree), 300)), css="labels"),
            element("td", write_weight(analysis.weight, 4), css="number"),
        )
        rows.append(element("tr", *cells, css="selected" * (number == draft.derivation), data_pick=number))
    summary = element("span", display.term("inside weight", result.summary), engine, css="tip")
    weight = element("span", display.term("weight", "Weight"), css="tip weight-title")
    title = element("div", display.term("derivation tree", "Derivations"), summary, weight, css="panel-title")
    table = element("div", element("table", element("tbody", *rows), css="plain"), css="derivation-list")
    figure(display.join([title, table]), "derivation_list", lambda number: draft.choose_derivation(int(number)))


def _whole_term(walk: Walk, node: int, name: str) -> Html:
    try:
        term = walk.grammar.interpretations[name].term(tree_of(walk.nodes[node]))
    except EvaluationError:
        return Html()
    parts = [element("div", element("span", "term ", css="small"), term_markup(term))]
    if 1 < len(bottom_up(term)) <= _DRAWN_SYMBOLS:
        drawing = element("div", Html(term_diagram(term, "Term")), css="tree")
        parts.append(element("details", element("summary", "The term as a tree"), drawing))
    return element("div", *parts, css="whole-term")


def _derivation(draft: Draft, walk: Walk) -> None:
    node = len(walk.nodes) - 1 if draft.node is None else min(draft.node, len(walk.nodes) - 1)
    values = (
        (move, display.join([move_markup(move._replace(operands=())), _whole_term(walk, node, move.name)]))
        for move in walk.moves(Step(node))
    )
    advice = element("div", "Click a node to see its rule.", css="caption")
    tree = element("div", Html(derivation_diagram(walk, node)), advice, css="tree")
    markup = stage_markup(rule_card(walk.grammar, walk.nodes[node].rule), values, tree, len(walk.nodes))
    figure(markup, "derivation_figure", lambda picked: setattr(draft, "node", int(picked)))


def _triangle(listing: Listing) -> Html:
    """The CKY chart: each cell stands above the first word of its span, longer spans higher up."""
    size = len(listing.words)
    rows = []
    for length in range(size, 0, -1):
        cells = []
        for start in range(size - length + 1):
            states = listing.cells.get((start, start + length), ())
            shown = (element("span", state, css="is-head" if used else "dead-end") for state, used in states)
            cells.append(element("td", display.join(shown, " "), title=" ".join(listing.words[start : start + length])))
        rows.append(element("tr", *cells))
    rows.append(element("tr", *(element("th", words(word)) for word in listing.words)))
    return element("div", element("table", *rows, css="triangle"), css="scrolls")


def _chart(listing: Listing) -> None:
    if not listing.rows:
        return
    used = element("span", f"Used by derivations: {listing.items:,}.", css="is-head")
    dead = element("span", f"Dead ends: {listing.dead_ends:,}.", css="dead-end")
    cut = f" The first {MAX_ROWS} are listed." if listing.edges + listing.dead_ends > MAX_ROWS else ""
    display.caption("The items in Ordino's ", display.term("chart"), ". ", used, " ", dead, cut)
    if listing.words:
        display.show(_triangle(listing))
    dead_end = element("span", "dead end", css="dead-end")
    rows = [
        (element("b", row.state), code(row.covers), row.rule or dead_end, display.join(map(_built_from, row.parts)))
        for row in listing.rows
    ]
    display.show(element("div", display.table(("State", "Covers", "Rule", "Built from"), rows), css="chart-items"))


def _built_from(part: tuple[str, str]) -> Html:
    state, covers = part
    return element("div", element("b", state), " ", code(covers))


def show_results(state: ClassroomState, result: Result, listing: Listing) -> None:
    draft = state.draft
    display.notices([str(notice) for notice in result.notices])
    if not result.analyses:
        display.message(element("strong", "No parse. "), display.quoting(result.reason or ""), level="warning")
        _chart(listing)
        return
    draft.derivation = max(1, min(draft.derivation, len(result.analyses)))
    above, middle, below = st.container(), st.container(), st.container()
    with below if state.large else above:
        _ranking(draft, result, ", from alto" if state.use_alto else "")
    keys = {label: key for key, label in VIEWS.items()}
    chosen = bound("classroom_view", VIEWS[state.view], lambda label: setattr(state, "view", keys[label]))
    walk = Walk(result.analyses[draft.derivation - 1])
    views = partial(show_steps, draft, walk), partial(_derivation, draft, walk), partial(_chart, listing)
    for tab, view in zip(middle.tabs(list(keys), **chosen), views, strict=True):
        if tab.open:
            with tab:
                view()
