"""The ranked derivations, the three views of one of them, and the grammar's language."""

from functools import partial

import streamlit as st

from engine.errors import OrdinoError
from engine.irtg.algebras.base import EvaluationError
from engine.irtg.grammar import Grammar, tree_of, write_weight
from engine.irtg.listing import MAX_ROWS, Listing
from engine.irtg.parsing import Analysis, Result, parse
from engine.irtg.steps import Step, Walk
from engine.irtg.term import bottom_up
from engine.irtg.tokens import excerpt
from engine.render.irtg import derivation_diagram, term_diagram
from pages.state.binding import bound_field, clicked
from pages.state.visit import current
from pages.views.classroom.draft import LISTED, Draft, Parsed
from pages.views.classroom.editor import located
from pages.views.classroom.markup import move_markup, rule_card, stage_markup, term_markup
from pages.views.classroom.state import VIEWS, ClassroomState
from pages.views.classroom.stepping import show_steps
from pages.views.classroom.weights import show_weights
from pages.widgets import display
from pages.widgets.display import Html, code, element, words
from pages.widgets.figure import figure
from pages.widgets.tabs import open_tab

_DRAWN_SYMBOLS = 300
_LONGEST = 2000
"""Characters in a cell."""


def _value(analysis: Analysis, name: str) -> Html:
    algebra = analysis.grammar.interpretations[name].algebra
    try:
        text = excerpt(algebra.write(analysis.value(name)), _LONGEST)
    except EvaluationError as error:
        return display.badge("no value", "against", str(error))
    return words(text or "ε") if algebra.noun == "string" else code(text)


def _place(result: Result, place: int) -> Html:
    return display.join([place, display.term("tie", "=") if result.places.count(place) > 1 else ""])


def _ranking(state: ClassroomState, result: Result) -> None:
    draft, interpretations = state.draft, result.analyses[0].grammar.interpretations
    short = [name for name, each in interpretations.items() if each.algebra.noun in ("string", "set")]
    rows = []
    for number, (analysis, place) in enumerate(zip(result.analyses, result.places, strict=True), 1):
        clash = display.badge("clash", "against", str(analysis.clash)) if analysis.clash else ""
        cells = (
            element("td", _place(result, place), css="number"),
            *(element("td", _value(analysis, name), css="text") for name in short),
            element("td", clash, " ", code(excerpt(str(analysis.tree), _LONGEST).replace(",", ", ")), css="labels"),
            element("td", write_weight(analysis.weight, 4), css="number"),
        )
        rows.append(element("tr", *cells, css="selected" if number == draft.derivation else "", data_pick=number))
    source = ", from alto" if state.use_alto else ""
    summary = element("span", display.term("inside weight", result.summary), source, css="tip")
    weight = element("span", display.term("weight", "Weight"), css="tip weight-title")
    title = element("div", display.term("derivation tree", "Derivations"), summary, weight, css="panel-title")
    table = element("div", element("table", element("tbody", *rows), css="plain"), css="derivation-list scrolls")
    figure(display.join([title, table]), "derivation_list", lambda number: draft.choose_derivation(int(number)))


def _language(state: ClassroomState, grammar: Grammar) -> None:
    listed = partial(parse, grammar, {}, LISTED, state.unifying)
    result = current().remember("language", (state.draft.text, state.unifying), listed)
    display.notices([located(notice) for notice in result.notices], level="warning")
    best = f" These are the best {LISTED}." if result.infinite or (result.count or 0) > LISTED else ""
    display.show(display.quoting(result.summary), best)
    rows = [
        (_place(result, place), *map(partial(_value, each), grammar.interpretations), write_weight(each.weight, 4))
        for each, place in zip(result.analyses, result.places, strict=True)
    ]
    header = ("", *(code(f"[{name}]") for name in grammar.interpretations), "Weight")
    if rows:
        display.show(element("div", display.table(header, rows, (0, len(header) - 1)), css="language"))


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


def _derivation(draft: Draft, walk: Walk, is_large: bool) -> None:
    node = len(walk.nodes) - 1 if draft.node is None else min(draft.node, len(walk.nodes) - 1)
    values = (
        (move, display.join([move_markup(move._replace(operands=())), _whole_term(walk, node, move.name)]))
        for move in walk.moves(Step(node))
    )
    advice = element("div", "Click a node to see its rule.", css="caption")
    tree = element("div", Html(derivation_diagram(walk, node)), advice, css="tree")
    markup = stage_markup(rule_card(walk.grammar, walk.nodes[node].rule), values, tree, len(walk.nodes), is_large)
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


def _views(state: ClassroomState, parsed: Parsed, grammar: Grammar) -> None:
    """A view that needs a derivation gives way to the chart, which shows how far the parser got."""
    draft, result = state.draft, parsed.result
    views = {"language": partial(_language, state, grammar), "weights": partial(show_weights, state, grammar)}
    if parsed.listing:
        views["chart"] = partial(_chart, parsed.listing)
    if result and result.analyses:
        walk = Walk(result.analyses[draft.derivation - 1])
        views["steps"] = partial(show_steps, draft, walk, state.large)
        views["derivation"] = partial(_derivation, draft, walk, state.large)
    labels = {key: label for key, label in VIEWS.items() if key in views}
    with open_tab("classroom_view", labels, state, "view"):
        try:
            views[state.view if state.view in labels else next(iter(labels))]()
        except OrdinoError as error:
            display.error(error)


def show_results(state: ClassroomState) -> None:
    draft, parsed = state.draft, state.parsed()
    grammar, result = parsed.grammar, parsed.result
    above, middle, below = st.container(), st.container(), st.container()
    with above:
        display.notices([located(notice) for notice in parsed.notices], level="warning")
        if parsed.error:
            lead = "" if grammar else element("strong", "The grammar does not load. ")
            display.message(lead, located(parsed.error), level="error")
        if not grammar:
            return
        if not draft.revealed:
            display.message("The derivations are hidden until you have made your guess.")
            st.button("Show them now", **clicked("reveal", partial(setattr, draft, "revealed", True)))
            return
        if result and not result.analyses:
            lead = element("strong", result.summary.removesuffix(result.reason or ""))
            display.message(lead, display.quoting(result.reason or ""), level="warning")
    with below if state.large else above:
        if result and result.analyses:
            draft.derivation = max(1, min(draft.derivation, len(result.analyses)))
            _ranking(state, result)
        if grammar.feature_interpretations:
            st.toggle("Only derivations that unify", **bound_field("unifying", state, "unifying"))
    with middle:
        _views(state, parsed, grammar)
