"""The tab Inflection: from lemma and tags to form, and what the seq2seq attends to."""

import streamlit as st

from engine.morphology.surface import Form, Source, Surface
from engine.render.attention import heat_map
from engine.ud.tree import Word
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure

_ALTERNATIVES = 2


def show(selection: Selection) -> None:
    """List the words in their order. A click on one draws its attention."""
    order, surface = selection.candidate.order, selection.candidate.surface
    place = _most_telling(selection) if selection.word is None else order.index(selection.word)
    left, right = st.columns([2, 1])
    with left:
        header = [
            display.term("lemma", "Lemma"),
            display.term("features", "Tags and features"),
            display.term("form", "Form"),
            display.term("form source", "Source"),
            "Also considered",
        ]
        rows = [_cells(selection.tree.words[word], form) for word, form in zip(order, surface.forms, strict=True)]
        figure(display.table(header, rows, picks=order, selected=order[place]), "forms", selection.pick_word)
    with right:
        if contractions := _contractions(surface):
            display.show(display.term("contraction", "Contracted"), ": ", display.join(contractions, "; "))
        if (form := surface.forms[place]).reason:
            rival = display.words(form.alternatives[1].text)
            display.show(display.words(form.text), " rather than ", rival, ": ", display.quoting(form.reason), ".")
        _attention(selection, place)


def _most_telling(selection: Selection) -> int:
    """The place of a word that the network spelt or, failing that, of one that inflection changed."""

    def interest(place: int) -> tuple[bool, bool, int]:
        form, lemma = (
            selection.candidate.surface.forms[place],
            selection.tree.words[selection.candidate.order[place]].lemma,
        )
        return form.text.casefold() != lemma.casefold(), form.source == Source.SEQ2SEQ, len(lemma)

    return max(range(len(selection.tree)), key=interest)


def _cells(word: Word, form: Form) -> list[object]:
    tags = [" ".join(filter(None, (word.upos, word.xpos, word.feats.replace("|", " "))))]
    if form.assumed:
        tags.append(element("div", "taken as ", form.assumed.replace("|", " "), css="is-added"))
    source = [display.badge(form.source, "muted" if form.source in (Source.LEXICON, Source.LEMMA) else "added")]
    if form.alternatives and form.alternatives[0].seen:
        source.append(element("span", f" seen {form.alternatives[0].seen:,}×", css="small"))
    others = [
        display.join(
            [
                display.words(other.text),
                element("span", f" {other.probability:.0%}" * (other.probability >= 0.01), css="small"),
            ]
        )
        for other in form.alternatives[1 : 1 + _ALTERNATIVES]
    ]
    return [
        display.words(word.lemma),
        element("span", *tags, css="small"),
        element("strong", display.words(form.text)),
        element("span", *source, css="member"),
        display.join(others, ", "),
    ]


def _contractions(surface: Surface) -> list[Html]:
    found, start = [], 0
    for token in surface.tokens:
        if token.size > 1:
            parts = (display.words(form.text) for form in surface.forms[start : start + token.size])
            found.append(display.join([display.join(parts, " + "), " → ", display.words(token.text)]))
        start += token.size
    return found


def _attention(selection: Selection, place: int) -> None:
    display.heading("Attention of the seq2seq", "attention")
    form = selection.candidate.surface.forms[place]
    attention = selection.result.model.morphology.attention(selection.tree, selection.candidate.order, place)
    if attention is None:
        display.caption("The network is not asked about ", display.words(form.text), ". Click another word.")
        return
    figure(heat_map(attention), "attention")
    origin = "" if form.source == Source.SEQ2SEQ else f" The sentence has its form from elsewhere ({form.source})."
    display.caption(
        "The network writes ",
        display.words(attention.output),
        ", a row at a time: it copies the outlined letter, drops it (−) or adds one (+). Blue is what it looks at.",
        origin,
    )
