"""The toolbar of Realize and "Why this order?": the input, the sentence in hand, the model and the settings."""

from collections.abc import Sequence

import streamlit as st

from engine.models import best_model
from engine.models.fitting import mismatch
from engine.render.svg import shorten
from engine.ud.sentence import Layout, Refusal, Sentence, detokenize
from engine.ud.writing import format_typed
from pages.state import models, visit
from pages.state.binding import bound
from pages.state.examples import examples
from pages.state.inputs import Input, Source
from pages.state.visit import Visit
from pages.widgets import display
from pages.widgets.glossary import HELP, LAYOUTS
from pages.widgets.options import model_picker, order_picker, settings_menu

_NEARBY = 500
"""How many sentences on either side of the one in hand the menu lists."""
_PLACEHOLDER = """One word to a line, with ten columns: ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC
1  _  sleep  VERB  _  Tense=Past   0  root   _  _
2  _  cat    NOUN  _  Number=Plur  1  nsubj  _  _
3  _  the    DET   _  _            2  det    _  _"""


def toolbar() -> Sentence | None:
    """Draw the toolbar and the input's notices. Return the sentence in hand, or None after saying why there is none."""
    state = visit.current()
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center"):
        sources: list[Source] = ["examples", "upload", "paste"]
        st.segmented_control(
            "Input",
            [*sources, "batch"] if "batch" in state.inputs else sources,
            format_func=lambda source: "Opened" if source == "batch" else source.capitalize(),
            required=True,
            label_visibility="collapsed",
            **bound("source", state.source, state.choose_source),
        )
        _pager(state)
        model_picker()
        order_picker()
        settings_menu()
    # One container, however much it holds, so that what follows keeps its place and is not drawn anew.
    with st.container(key="input", gap="xsmall"):
        if state.source in ("upload", "paste"):
            _own_input(state)
        if state.input:
            _report(state, state.input)
    state.write_link()
    return state.sentence


def _pager(state: Visit) -> None:
    with st.container(key="pager", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        if not (given := state.input) or not given.sentences:
            st.space("stretch")
            return
        place, total = given.place, len(given.sentences)
        nearby = range(max(0, place - _NEARBY), min(total, place + _NEARBY))
        titles = {at: examples()[at].title if state.example else _title(given.sentences[at]) for at in nearby}
        st.selectbox(
            "Sentence",
            nearby,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            **bound("sentence", place, state.turn_to),
        )
        back, forward = ":material/chevron_left:", ":material/chevron_right:"
        st.button("Previous", icon=back, key="previous", disabled=not place, on_click=_step, args=(-1,))
        st.html(display.element("span", f"{place + 1:,} of {total:,}{'' if given.whole else '+'}"), width="content")
        st.button("Next", icon=forward, key="next", disabled=place + 1 == total, on_click=_step, args=(1,))


def _step(by: int) -> None:
    state = visit.current()
    if state.input:
        state.turn_to(state.input.place + by)


def _title(sentence: Sentence | Refusal) -> str:
    if isinstance(sentence, Refusal):
        text = f"⚠ refused: {sentence.error}"
    elif sentence.reference and sentence.reference.tokens:
        text = detokenize(sentence.reference.tokens[:20])
    else:
        text = ", ".join(word.lemma for word in sentence.tree.words[:20])
    return f"{sentence.number} · {shorten(text, 70)}"


def _own_input(state: Visit) -> None:
    row = st.container(key="own_input", horizontal=True, wrap=False)
    with row:
        if state.source == "upload":
            label = "A CoNLL-U file, gzipped or not"
            st.file_uploader(label, key="upload", on_change=_take_upload, label_visibility="collapsed")
        else:
            text = state.input.content.decode() if state.input else ""
            st.text_area(
                "CoNLL-U",
                placeholder=_PLACEHOLDER,
                height=130,
                label_visibility="collapsed",
                **bound("paste", text, _take_text),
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


def _beside_input(state: Visit) -> None:
    if state.source == "paste":
        # Leaving the text box is what sends the text, so the button needs to do nothing more.
        st.button("Read this tree", key="read", type="primary", width="stretch")
    if given := state.input:
        st.selectbox(
            "Layout",
            ["", *LAYOUTS],
            format_func=lambda layout: f"Layout: {LAYOUTS.get(layout, 'automatic')}",
            label_visibility="collapsed",
            **bound("layout", given.forced_layout or "", _force_layout),
        )
    elif state.source == "paste":
        st.button("Copy the example", key="copy", on_click=_copy_example, width="stretch")


def _take_upload() -> None:
    state, file = visit.current(), st.session_state["upload"]
    if file is None:
        state.inputs.pop("upload", None)
    else:
        state.open(Input.read(file.name, file.getvalue()))


def _take_text(text: str) -> None:
    state = visit.current()
    if text.strip():
        layout = state.input.forced_layout if state.input else None
        state.open(Input.read("Pasted text", text.encode(errors="replace"), layout))
    else:
        state.inputs.pop("paste", None)


def _copy_example() -> None:
    example = examples()[visit.current().inputs["examples"].place]
    _take_text(format_typed(example.sentence.tree))


def _force_layout(layout: Layout | str) -> None:
    state = visit.current()
    if old := state.input:
        forced = next((each for each in LAYOUTS if each == layout), None)
        state.inputs[state.source] = Input.read(old.name, old.content, forced)
        state.turn_to(old.place)


def _report(state: Visit, given: Input) -> None:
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
        _better_model(state, given)


def _hint_badges(state: Visit, given: Input) -> list[display.Html]:
    if not isinstance(given.current, Sentence) or not any(word.hint for word in given.current.tree.words):
        return []
    origin = "from the original order" if given.layout in (None, "ud") else "from the file"
    return [display.badge(f"hints {origin if state.settings.hints else 'off'}", help=HELP["hints"])]


def _other_refusals(refusals: Sequence[Refusal]) -> None:
    if refusals:
        display.notices([f"Sentence {each.number} is refused: {each.error}" for each in refusals], "warning")


def _better_model(state: Visit, given: Input) -> None:
    trees = [state.example.sentence.tree] if state.example else given.sample
    if notice := mismatch(trees, state.model, models.own().values()):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.message(notice[0].upper(), notice[1:], ".", level="warning")
            if (best := best_model(trees, models.own().values())) is not state.model:
                st.button(
                    "Use the closest model", key="better", on_click=state.choose_model, args=(models.name_of(best),)
                )
