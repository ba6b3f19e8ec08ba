"""The toolbar of Realize and "Why this order?": the input, the sentence in hand, the model and the settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.models.fitting import mismatch
from engine.render.svg import shorten
from engine.ud.sentence import Refusal, Sentence, detokenize
from engine.ud.writing import format_typed
from pages.state.binding import File, bound, clicked
from pages.state.examples import examples
from pages.state.inputs import Input, Source
from pages.state.typed import Typed, model_for
from pages.state.visit import workspace
from pages.state.workspace import Workspace
from pages.widgets import display
from pages.widgets.glossary import HELP, LAYOUTS
from pages.widgets.options import layout_picker, model_picker, order_picker, settings_menu
from pages.widgets.share import share_button
from pages.widgets.typed import text_box
from pages.widgets.uploader import uploader

_NEARBY = 500
"""How many sentences on either side of the one in hand the menu lists."""
_PLACEHOLDER = """One word to a line, with ten columns: ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC
1  _  sleep  VERB  _  Tense=Past   0  root   _  _
2  _  cat    NOUN  _  Number=Plur  1  nsubj  _  _
3  _  the    DET   _  _            2  det    _  _"""


def toolbar(extra: Callable[[], object] | None = None) -> DeltaGenerator:
    """Draw the text box, the toolbar with a page's `extra` buttons, and the input's notices. Return Share's place."""
    state = workspace()
    with st.container(key="first_toolbar", horizontal=True, vertical_alignment="center"):
        text_box()
        if extra:
            extra()
        sharing = st.container(width="content")
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Input",
            [source for source in get_args(Source) if source in ("upload", "paste", *state.inputs)],
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            **bound("source", state.source, state.choose_source),
        )
        pager()
        model_picker()
        order_picker()
        settings_menu()
    # One container, however much it holds, so that what follows keeps its place and is not drawn anew.
    with st.container(key="input", gap="xsmall"):
        if state.source in ("upload", "paste"):
            _own_input(state)
        if state.typed_now:
            _report_typed(state, state.typed_now)
        elif state.input:
            _report(state, state.input)
    return sharing


def share(place: DeltaGenerator, room: Callable[[str], None] | None = None) -> None:
    """Draw `share_button` in the place that the toolbar has left."""
    given = workspace().input
    with place:
        share_button(("sentence.conllu", given.current_text.encode()) if given else None, room)


def pager() -> None:
    """The menu of the input's sentences, with *Previous* and *Next*."""
    state = workspace()
    with st.container(key="pager", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        if not (given := state.input) or not given.sentences:
            st.space("stretch")
            return
        place, total = given.place, len(given.sentences)
        nearby = range(max(0, place - _NEARBY), min(total, place + _NEARBY))
        titles = {at: _title(state, given, at) for at in nearby}
        st.selectbox(
            "Sentence",
            nearby,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            **bound("sentence", place, partial(_turn, state, given)),
        )
        back, forward = ":material/chevron_left:", ":material/chevron_right:"
        st.button("Previous", icon=back, disabled=not place, **clicked("previous", partial(_step, state, given, -1)))
        st.html(display.element("span", f"{place + 1:,} of {total:,}{'' if given.whole else '+'}"), width="content")
        st.button("Next", icon=forward, disabled=place + 1 == total, **clicked("next", partial(_step, state, given, 1)))


def _turn(state: Workspace, given: Input, place: int | None) -> None:
    """A click that was meant for another input does nothing."""
    if state.input is given and place is not None:
        state.turn_to(place)


def _step(state: Workspace, given: Input, by: int) -> None:
    _turn(state, given, given.place + by)


def _title(state: Workspace, given: Input, place: int) -> str:
    if state.example:
        return examples()[place].title
    if state.typed_now:
        return f"{place + 1} · {shorten(state.typed[place].text, 70)}"
    sentence = given.sentences[place]
    if isinstance(sentence, Refusal):
        text = f"⚠ refused: {sentence.error}"
    elif sentence.reference and sentence.reference.tokens:
        text = detokenize(sentence.reference.tokens[:20])
    else:
        text = ", ".join(word.lemma for word in sentence.tree.words[:20])
    return f"{sentence.number} · {shorten(text, 70)}"


def _own_input(state: Workspace) -> None:
    row = st.container(key="own_input", horizontal=True, wrap=False)
    with row:
        if state.source == "upload":
            label = "A CoNLL-U file, gzipped or not"
            in_use = [state.input.name] if state.input else []
            uploader(label, "upload", in_use, partial(_take_upload, state), label_visibility="collapsed")
        else:
            text = state.pasted.conllu if state.pasted else ""
            st.text_area(
                "CoNLL-U",
                placeholder=_PLACEHOLDER,
                height=130,
                label_visibility="collapsed",
                **bound("paste", text, state.paste),
            )
    if state.source == "paste" or state.input:
        with row.container(width=190, gap="xsmall"):
            _beside_input(state)
    if not state.input:
        display.caption(
            f"{'Drop' if state.source == 'upload' else 'Paste'} trees in CoNLL-U here: a treebank, a parser's output, "
            "SR'19 input or a tree that you typed. "
            "The realizer sees neither the order of the lines nor the forms; they only serve for comparison."
        )


def _beside_input(state: Workspace) -> None:
    if state.source == "paste":
        # Leaving the text box is what sends the text, so the button needs to do nothing more.
        st.button("Read this tree", key="read", type="primary", width="stretch")
    if given := state.input:
        layout_picker("layout", given.forced_layout, state.force_layout)
    elif state.source == "paste":
        example = examples()[state.inputs["examples"].place].sentence.tree
        st.button("Copy the example", width="stretch", **clicked("copy", lambda: state.paste(format_typed(example))))


def _take_upload(state: Workspace, files: list[File]) -> None:
    if files:
        state.receive("upload", Input.read(*files[0]))
    else:
        state.close("upload")


def _report_typed(state: Workspace, typed: Typed) -> None:
    with st.spinner("Parsing…"):
        current = state.inputs["typed"].current
    if isinstance(current, Refusal):
        display.error(current.error, "This cannot be parsed:")
        if not typed.parser:
            insist = clicked("parse_anyway", partial(setattr, typed, "parser", state.model_name))
            st.button("Parse it with the model in the menu", **insist)
    elif current:
        display.notices([notice.message for notice in current.notices])
        if state.model_name != model_for(typed.text, state.models):
            _better_model(state)


def _report(state: Workspace, given: Input) -> None:
    if given.error:
        display.error(given.error, f"{given.name} cannot be read:")
        return
    current = given.current
    badges = _hint_badges(state, given)
    if example := state.example:
        if state.departs_from(example):
            badges.append(display.badge("other settings", "added", "The note holds for the example's own settings."))
        display.caption(example.note, " ", display.join(badges, " "))
    else:
        layout = [" · read as ", display.term("layout", LAYOUTS[given.layout])] if given.layout else []
        sent_id = f" · sentence {current.sent_id}" if current else ""
        display.caption(display.element("bdi", given.name), *layout, sent_id, " ", *badges)
    display.notices([*given.notices, *(current.notices if isinstance(current, Sentence) else ())])
    if isinstance(current, Refusal):
        display.error(current.error, f"Sentence {current.number} is refused:")
    _other_refusals([each for each in given.sentences if isinstance(each, Refusal) and each is not current])
    if not example or example.model != state.model_name:
        _better_model(state)


def _hint_badges(state: Workspace, given: Input) -> list[display.Html]:
    if not isinstance(given.current, Sentence) or not any(word.hint for word in given.current.tree.words):
        return []
    origin = "from the original order" if given.layout in (None, "ud") else "from the file"
    return [display.badge(f"hints {origin if state.settings.hints else 'off'}", help=HELP["hints"])]


def _other_refusals(refusals: Sequence[Refusal]) -> None:
    if refusals:
        display.notices([f"Sentence {each.number} is refused: {each.error}" for each in refusals], "warning")


def _better_model(state: Workspace) -> None:
    if notice := mismatch(state.sample, state.model, state.models.own.values()):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.message(notice[0].upper(), notice[1:], ".", level="warning")
            if (best := state.models.fitting(state.sample)) != state.model_name:
                st.button("Use the closest model", **clicked("better", partial(state.choose_model, best)))
