"""A parse shown as the guess that it is, with the means to correct it."""

from collections.abc import Callable, Iterable

import streamlit as st
from pydantic import ValidationError

from engine.annotation.sentence import Annotation
from engine.errors import InputError
from engine.models import Model
from engine.render.arcs import arc_diagram
from engine.render.linearization import Linearization
from engine.ud.tree import inverse
from pages.state.binding import clicked, component
from pages.state.corrections import Correction, corrected_once
from pages.state.links import adapter
from pages.state.visit import current
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP


def tree_editor(
    annotation: Annotation,
    model: Model,
    key: str,
    on_correct: Callable[[Correction], object],
    on_undo: Callable[[], object] | None,
) -> None:
    """Draw a parse with its corrections made. Without `on_undo` there is nothing to undo."""

    def take(sent: object) -> None:
        try:
            correction = adapter(Correction).validate_python(sent)
            corrected_once(annotation, correction)
        except ValidationError:
            return
        except InputError as error:
            current().notify(f"The parse is unchanged: {error}.", "error")
        else:
            on_correct(correction)

    with st.container(key=key, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            display.show(
                element("span", display.term("parse", "The parse, a guess"), css="panel-title"),
                " ",
                _doubts(annotation),
            )
            st.button("Undo", disabled=on_undo is None, **clicked(f"{key}_undo", lambda: on_undo and on_undo()))
            text = annotation.conllu()
            st.download_button(
                "Download CoNLL-U", text, "ordino-parse.conllu", key=f"{key}_download", on_click="ignore"
            )

        component("tree_editor", f"{key}_diagram", _data(annotation, model, key), correction=take)
        if warning := model.card.parser_warning:
            display.message(warning, level="warning")


def _doubts(annotation: Annotation) -> Html:
    count = sum(word.doubtful for word in annotation.words)
    text = "1 doubtful arc" if count == 1 else f"{count} doubtful arcs"
    return display.badge(text, "added", HELP["doubtful arc"]) if count else Html()


def _data(annotation: Annotation, model: Model, key: str) -> dict[str, object]:
    """The markup, and the words in the order of the indices that the diagram has for them."""
    sentence = annotation.sentence()
    words = [annotation.words[word_id - 1] for word_id in sentence.ids]
    order = inverse([word_id - 1 for word_id in sentence.ids])
    lemmas = ["" if word.lemma == word.form else word.lemma for word in words]
    forms = [word.form for word in annotation.words]
    line = Linearization(sentence.tree, order, forms, lemmas, tags=[word.upos for word in words])
    diagram = arc_diagram(line, doubtful={index for index, word in enumerate(words) if word.doubtful})
    markup = [element("div", Html(diagram), css="figure clickable"), _prompts(), _fields(annotation, model, key)]
    return {
        "text": annotation.text,
        "markup": display.join(markup),
        "words": [
            word._asdict() | {"id": word_id, "lemmas": sorted({word.form, *model.parser.lemmas(word.form)})}
            for word_id, word in zip(sentence.ids, words, strict=True)
        ],
    }


def _prompts() -> Html:
    name = element("bdi", css="words open-word")
    prompts = {
        "word": ["To correct a word, click it. To give it another head, click that one next."],
        "head": ["Now click the new head of “", name, "”, or change a field below."],
        "fields": ["These are the fields of “", name, "”. Click a word to correct it."],
    }
    return display.join(element("div", *parts, css=f"prompt for-{step}") for step, parts in prompts.items())


def _fields(annotation: Annotation, model: Model, key: str) -> Html:
    def menu(name: str, known: Iterable[str]) -> Html:
        options = sorted({*known, *(getattr(word, name) for word in annotation.words)})
        return element(
            "select", *(element("option", each, hidden="" if each == "root" else None) for each in options), name=name
        )

    fields = {
        "relation": menu("deprel", model.parser.relations),
        "tag": menu("upos", model.parser.upos_tags),
        "lemma": element("input", name="lemma", list=f"{key}_lemmas", autocomplete="off", dir="auto"),
        "features": element("input", name="feats", autocomplete="off", spellcheck="false"),
    }
    labelled = (element("label", name.capitalize(), field, title=HELP[name]) for name, field in fields.items())
    root = element("button", "Make it the root", css="make-root")
    return element("div", *labelled, root, element("datalist", id=f"{key}_lemmas"), css="fields")
