"""The tab Export: the selected derivation as figures and files, each naming its model and settings."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from engine.ordering.export import irtg_text
from engine.realization import to_conllu
from engine.render import latex
from engine.render.arcs import arc_diagram
from engine.render.derivation import derivation_figure, derivation_tree, linearization_of
from engine.render.graph import dot
from engine.render.svg import PAPER_WIDTH
from engine.ud.writing import format_header
from pages.state.binding import bound, bound_field
from pages.state.examples import comment
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.figure import figure

_PREVIEW = 20_000
"""How many characters of a file are shown."""


class _Format(NamedTuple):
    label: str
    ending: str
    language: str | None
    write: Callable[[Selection], str]


def _arcs_svg(selection: Selection) -> str:
    return arc_diagram(
        linearization_of(selection.result, selection.candidate, selection.state.tagged),
        signature=selection.result.signature,
        width=PAPER_WIDTH,
    )


def _arcs_tikz(selection: Selection) -> str:
    return latex.tikz_dependency(
        linearization_of(selection.result, selection.candidate, selection.state.tagged), selection.result.signature
    )


def _tree_svg(selection: Selection) -> str:
    return derivation_figure(selection.result, selection.candidate, None, selection.result.signature, PAPER_WIDTH)


def _tree_forest(selection: Selection) -> str:
    return latex.forest(derivation_tree(selection.result, selection.candidate), selection.result.signature)


def _glossed(selection: Selection) -> str:
    return latex.gb4e(
        linearization_of(selection.result, selection.candidate),
        comment(selection.result.sentence, "text_en"),
        selection.result.signature,
    )


def _graph(selection: Selection) -> str:
    return dot(selection.tree, selection.result.grammar.tags, selection.result.signature)


def _grammar(selection: Selection) -> str:
    return irtg_text(selection.result.grammar, selection.result.signature)


def _conllu(selection: Selection) -> str:
    columns = [name for row in selection.result.sentence.rows[:1] for name, _ in row.extra]
    return format_header(columns) + to_conllu(replace(selection.result, candidates=(selection.candidate,)), columns)


def _json(selection: Selection) -> str:
    return json.dumps(selection.result.to_json(), ensure_ascii=False, indent=2) + "\n"


FORMATS = {
    "arcs-svg": _Format("Arc diagram, SVG", "-arcs.svg", None, _arcs_svg),
    "arcs-tikz": _Format("Arc diagram, tikz-dependency", "-arcs.tex", "latex", _arcs_tikz),
    "tree-svg": _Format("Derivation tree, SVG", "-derivation.svg", None, _tree_svg),
    "tree-forest": _Format("Derivation tree, LaTeX", "-derivation.tex", "latex", _tree_forest),
    "gb4e": _Format("Glossed example, gb4e", "-example.tex", "latex", _glossed),
    "dot": _Format("Input graph, DOT", ".dot", "dot", _graph),
    "irtg": _Format("Pruned grammar, .irtg", ".irtg", None, _grammar),
    "conllu": _Format("Sentence, CoNLL-U", ".conllu", None, _conllu),
    "json": _Format("All listed derivations, JSON", ".json", "json", _json),
}


def show(selection: Selection) -> None:
    """Choose a format, look at the result, and download it."""
    left, right = st.columns([1, 3])
    with left:
        key = selection.state.format if selection.state.format in FORMATS else next(iter(FORMATS))
        st.radio(
            "Format",
            list(FORMATS),
            format_func=lambda key: FORMATS[key].label,
            label_visibility="collapsed",
            **bound("format", key, partial(setattr, selection.state, "format")),
        )
    chosen = FORMATS[key]
    text = chosen.write(selection)
    name = re.sub(r"[^\w-]+", "_", selection.result.sentence.sent_id, flags=re.ASCII)[:60]
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            file_name = f"ordino-{name}{chosen.ending}"
            st.download_button("Download", text, file_name, key="download", on_click="ignore", type="primary")
            display.caption(
                file_name, " · ", display.term("signature", "made with"), " ", display.code(selection.result.signature)
            )
            if key.startswith("arcs"):
                st.toggle("Tags", **bound_field("tagged", selection.state, "tagged"))
        if chosen.ending.endswith(".svg"):
            figure(text, "preview")
        else:
            st.code(text[:_PREVIEW], chosen.language, height=260)
            if len(text) > _PREVIEW:
                display.caption("This is only the start of the file.")
