"""The realized sentence, large, with the original beneath it."""

import streamlit as st

from engine.models.text import ParsedSentence
from engine.ud.projectivity import has_crossing_arcs
from engine.ud.sentence import Reference, Token
from pages.state.examples import comment
from pages.state.visit import workspace
from pages.views.realize.selection import Selection
from pages.views.why.state import open_in_why
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.sentences import direction, marked, token_words

_LONG = 60
"""A sentence of more letters is set in smaller type."""


def show(selection: Selection) -> None:
    """Show the selected sentence, what is known about it, and the way to its explanation."""
    sentence, surface = selection.result.sentence, selection.candidate.surface
    original = _original_tokens(selection, sentence.reference) if sentence.reference else ()

    def ask_why(word: str) -> None:
        selection.pick_word(word)
        selection.state.tab = "inflection"

    with st.container(key="headline", horizontal=True, wrap=False, vertical_alignment="center"):
        size = "sentence long" if len(surface.text) > _LONG else "sentence"
        text = element("div", marked(surface.tokens, original, written=_tokens(selection)), css=size)
        remarks = element("div", display.join(_remarks(selection, original), " "), css="remarks", dir="ltr")
        figure(element("div", text, remarks, dir=direction(surface.tokens)), "realized", ask_why)
        if st.button("Why not this one?" if selection.row else "Why this order?", key="why", type="primary"):
            open_in_why([sentence.ids[word] for word in selection.candidate.order] if selection.row else ())
    display.notices(selection.result.notices, "warning")


def _tokens(selection: Selection) -> list[Html]:
    """A click on a token asks why it has its form."""
    order, surface = selection.candidate.order, selection.candidate.surface
    guessed = {word for word, form in zip(order, surface.forms, strict=True) if form.guessed}
    return [
        element("span", token.text, css="guessed", data_pick=min(guessed & set(words)), title=HELP["guessed form"])
        if guessed & set(words)
        else element("span", token.text, data_pick=min(words), title="Why this form?")
        for token, words in token_words(surface, order)
    ]


def _original_tokens(selection: Selection, reference: Reference) -> tuple[Token, ...]:
    """The original as written or, where the file gives an order alone, our own forms in that order."""
    if reference.tokens:
        return reference.tokens
    forms = dict(zip(selection.candidate.order, selection.candidate.surface.forms, strict=True))
    same_order = reference.order == selection.candidate.order
    return (
        selection.candidate.surface.tokens if same_order else tuple(Token(forms[word].text) for word in reference.order)
    )


def _remarks(selection: Selection, original: tuple[Token, ...]) -> list[Html]:
    result, tokens = selection.result, selection.candidate.surface.tokens
    remarks = []
    is_typed = isinstance(result.sentence, ParsedSentence)
    if [token.text for token in original] == [token.text for token in tokens]:
        remarks.append(display.badge(f"same as {'yours' if is_typed else 'the original'}", "for", HELP["original"]))
    elif original:
        remarks.append(
            element(
                "span", display.term("original", "Yours" if is_typed else "Original"), ": ", marked(original, tokens)
            )
        )
    if translation := comment(result.sentence, "text_en"):
        remarks.append(element("span", f"‘{translation}’"))
    if result.sentence.reference and has_crossing_arcs(selection.tree, result.sentence.reference.order):
        remarks.append(display.badge("the original has crossing arcs", help=HELP["crossing arcs"]))
    if values := workspace().own_values:
        listed = ", ".join(dict.fromkeys(each.feature for each in values))
        remarks.append(display.badge(f"with your own {listed}", "head", HELP["overridden feature"]))
    for lift in selection.candidate.lifts:
        word, host = (selection.tree.words[index].lemma for index in (lift.word, lift.host))
        remarks.append(display.badge(f"“{word}” is lifted to “{host}”", "head", HELP["lift"]))
    if selection.candidate.tied:
        remarks.append(display.badge("tie", "tie", HELP["tie"]))
    if result.approximate:
        remarks.append(display.badge("approximate", "added", HELP["approximate"]))
    if result.model.trained_on(selection.tree):
        remarks.append(display.badge("in the training data", help=HELP["training data"]))
    return remarks
