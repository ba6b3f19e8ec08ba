"""The best sentence and its diagram. A click on a word asks why it stands there."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.explanation.contest import Margin, weak_rules
from engine.render import numbers
from engine.render.arcs import arc_diagram
from engine.render.derivation import linearization_of
from engine.render.palette import Role
from pages.views.why.view import View
from pages.widgets import display
from pages.widgets.board import Board, slot
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP
from pages.widgets.sentences import direction, marked, token_words

_SHORT = 9
"""Up to this many words, the sentence is set in large type."""
_UNFOLDED = 15
"""The diagram of a longer sentence is folded away, or it would push the answers off the screen."""
_MOST_REMARKS = 4
_WEAK = {"added": "added rule", "thin": "thin evidence"}


def lay_out(view: View) -> None:
    """Make room for the sentence and its diagram."""
    with st.container(key="why_top", gap="xsmall"):
        second: DeltaGenerator
        if len(view.tree) > _UNFOLDED:
            first, second = st.container(), st.expander("Diagram", key="why_diagram", type="compact")
        else:
            first, second = st.columns(2 if len(view.tree) <= _SHORT else [1, 2], vertical_alignment="center")
        with first:
            slot("why_sentence")
        with second:
            slot("why_arcs")
    display.notices(view.result.notices, "warning")


def fill(board: Board, view: View) -> None:
    """The sentence with its close calls and weak rules marked, and the domain on show in colour."""
    result, head = view.result, view.head
    text = element("div", _words(view), css="sentence" if len(view.tree) <= _SHORT else "sentence long")
    remarks = element("div", display.join(_remarks(view), " "), css="remarks", dir="ltr")
    board.slots["why_sentence"] = element("div", text, remarks, dir=direction(result.best.surface.tokens))
    arcs: dict[int, Role] = {word: "head" for word in view.baseline.sequences[head] if word != head}
    line = linearization_of(result, result.best)
    board.slots["why_arcs"] = arc_diagram(line, roles={head: "head"}, arc_roles=arcs, selected=view.word)


def _words(view: View) -> Html:
    best, weak, head = view.result.best, weak_rules(view.baseline), view.head
    close = {word for margin in view.margins if margin.close for word in margin.words}
    picked = set() if view.word is None else {view.word}
    marks = {"is-head": {head}, "picked": picked, "close": close, "weak": set(weak)}
    parts: list[str] = []
    for token, words in token_words(best.surface, best.order):
        css = " ".join(name for name, bearers in marks.items() if bearers.intersection(words))
        parts += [element("span", token.text, css=css, data_pick=min(words)), " " if token.space_after else ""]
    return element("bdi", *parts[:-1], css="words", dir=direction(best.surface.tokens))


def _remarks(view: View) -> list[Html]:
    result = view.result
    close = [_close_call(view, margin) for margin in view.margins if margin.close or margin.log_odds < 0]
    weak = [
        _mark(view, _WEAK[kind], "added", head, f"inside:{head}") for head, kind in weak_rules(view.baseline).items()
    ]
    remarks = [*_few(close), *_few(weak)]
    if result.approximate:
        remarks.append(display.badge("approximate", "added", HELP["approximate"]))
    if result.model.trained_on(view.tree):
        remarks.append(display.badge("in the training data", help=HELP["training data"]))
    if (original := result.sentence.reference) and view.own_order:
        text = marked(original.tokens, result.best.surface.tokens, 4) if original.tokens else "another order"
        remarks.append(element("span", f"{view.own_name}: ", text, data_pick="original", title="Weigh it as the rival"))
    return [*remarks, element("span", "Click a word to see why it stands there.", css="prompt")]


def _mark(view: View, term: str, role: Role, word: int, pick: str, more: str = "") -> Html:
    text = display.quoting(f"{term}: {view.baseline.quote(word)}{more}")
    return element("span", text, css=f"badge is-{role}", title=HELP[term], data_pick=pick)


def _close_call(view: View, margin: Margin) -> Html:
    word = margin.words[0]
    pick = f"inside:{word}" if word == margin.head else str(word)
    if margin.log_odds > 0:
        return _mark(view, "close call", "tie", word, pick, f" {numbers.odds(margin.log_odds)} : 1")
    return _mark(view, "grammar overruled" if margin.log_odds else "tie", "tie", word, pick)


def _few(remarks: list[Html]) -> list[Html]:
    more = len(remarks) - _MOST_REMARKS
    return [*remarks[:_MOST_REMARKS], element("span", f"and {more:,} more")] if more > 0 else remarks
