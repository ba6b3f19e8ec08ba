"""The tab Inflection: each word's features and form, why it has them, and what the seq2seq attends to."""

from collections import defaultdict
from collections.abc import Sequence

import streamlit as st

from engine.morphology.surface import Form, Source, Surface
from engine.render.arcs import Arrow, arc_diagram
from engine.render.attention import heat_map
from engine.render.derivation import linearization_of
from engine.render.palette import Role
from pages.state.binding import clicked
from pages.state.visit import workspace
from pages.views.realize import why_form
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.sentences import token_words

_WIDTH = 800


def show(selection: Selection) -> None:
    """Draw the sentence and list its words. A click on one explains its form."""
    order, surface = selection.candidate.order, selection.candidate.surface
    word = _most_telling(selection) if selection.word is None else selection.word
    left, right = st.container(key="inflection").columns([4, 3], gap="medium")
    with left:
        roles: dict[int, Role] = {
            each: "added" for each, form in zip(order, surface.forms, strict=True) if form.guessed
        }
        line = linearization_of(selection.result, selection.candidate)
        diagram = arc_diagram(line, roles=roles, selected=word, links=_links(selection, word), width=_WIDTH)
        figure(diagram, "form_arcs", selection.pick_word)
        key = display.join([why_form.chip(origin, origin) for origin in ("typed", "supplied")], " ")
        header = [
            display.term("lemma", "Lemma"),
            display.join([display.term("features", "Tags and features"), key], " "),
            display.term("form", "Form"),
            display.term("form source", "Source"),
        ]
        rows = [_cells(selection, each, form) for each, form in zip(order, surface.forms, strict=True)]
        figure(display.table(header, rows, picks=order, selected=word), "forms", selection.pick_word)
        if contractions := _contractions(surface, order):
            display.show(display.term("contraction", "Contracted"), ": ", display.join(contractions, "; "))
    with right:
        why_form.show(selection, word)
        if workspace().own_values:
            st.button("Undo my values", **clicked("undo_overrides", workspace().drop_overrides))
        _attention(selection, order.index(word))


def _most_telling(selection: Selection) -> int:
    """A word with a clash or, failing that, one that inflection changed: best by agreement, next by a guess."""
    completion, forms = selection.result.completion, selection.candidate.surface.forms
    clashing = {each.word for each in completion.clashes}
    linked = {each.word for each in completion.supplied if each.source is not None}

    def interest(pair: tuple[int, Form]) -> tuple[int, ...]:
        (word, form), lemma = pair, selection.tree.words[pair[0]].lemma
        return word in clashing, form.text.casefold() != lemma.casefold(), word in linked, form.guessed, len(lemma)

    return max(zip(selection.candidate.order, forms, strict=True), key=interest)[0]


def _links(selection: Selection, word: int) -> list[Arrow]:
    """The features that a word takes from others, gives to others, or has against them."""
    completion = selection.result.completion
    features: dict[tuple[int, int, Role], list[str]] = defaultdict(list)
    for each in completion.supplied:
        if each.source is not None and word in (each.word, each.source):
            features[each.source, each.word, "for"].append(each.feature)
    for clash in completion.clashes:
        features[clash.controller, clash.word, "against"].append(f"{clash.feature} clashes")
    return [Arrow(source, target, ", ".join(names), role) for (source, target, role), names in features.items()]


def _cells(selection: Selection, word: int, form: Form) -> list[object]:
    own = selection.tree.words[word]
    tags = element("span", " ".join(filter(None, (own.upos, own.xpos))), css="small")
    return [
        display.words(own.lemma),
        display.join([tags, *why_form.feature_chips(selection, word).values()], " "),
        element("strong", display.words(form.text)),
        element("span", why_form.source_of(form), css="member"),
    ]


def _contractions(surface: Surface, order: Sequence[int]) -> list[Html]:
    forms = dict(zip(order, surface.forms, strict=True))
    return [
        display.join(
            [display.join((display.words(forms[word].text) for word in words), " + "), " → ", display.words(token.text)]
        )
        for token, words in token_words(surface, order)
        if token.size > 1
    ]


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
