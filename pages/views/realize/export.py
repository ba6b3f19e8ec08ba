"""The tab Export: the selected derivation as figures and files, each naming its model and settings."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from engine.ordering.export import irtg_text
from engine.render import latex
from engine.render.arcs import arc_diagram
from engine.render.derivation import derivation_figure, derivation_tree, linearization_of
from engine.render.graph import dot
from engine.ud.writing import format_header, format_realized
from pages.state.binding import bound
from pages.state.examples import comment
from pages.views.realize.view import View
from pages.widgets import display
from pages.widgets.figure import figure

_PREVIEW = 20_000
"""How many characters of a file are shown."""


class _Format(NamedTuple):
    label: str
    ending: str
    language: str | None
    write: Callable[[View], str]


def _arcs_svg(view: View) -> str:
    return arc_diagram(linearization_of(view.result, view.candidate, view.tagged), signature=view.result.signature)


def _arcs_tikz(view: View) -> str:
    return latex.tikz_dependency(linearization_of(view.result, view.candidate, view.tagged), view.result.signature)


def _tree_svg(view: View) -> str:
    return derivation_figure(view.result, view.candidate, signature=view.result.signature)


def _tree_forest(view: View) -> str:
    return latex.forest(derivation_tree(view.result, view.candidate), view.result.signature)


def _glossed(view: View) -> str:
    return latex.gb4e(
        linearization_of(view.result, view.candidate), comment(view.result.sentence, "text_en"), view.result.signature
    )


def _graph(view: View) -> str:
    return dot(view.tree, view.result.grammar.tags, view.result.signature)


def _grammar(view: View) -> str:
    return irtg_text(view.result.grammar, view.result.signature)


def _conllu(view: View) -> str:
    sentence, surface = view.result.sentence, view.candidate.surface
    columns = [name for row in sentence.rows[:1] for name, _ in row.extra]
    forms = [form.text for form in surface.forms]
    comments = [f"realized_by = {view.result.signature}"]
    return format_header(columns) + format_realized(
        sentence, view.candidate.order, forms, surface.tokens, comments, columns
    )


def _json(view: View) -> str:
    return json.dumps(view.result.to_json(), ensure_ascii=False, indent=2) + "\n"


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


def show(view: View) -> None:
    """Choose a format, look at the result, and download it."""
    left, right = st.columns([1, 3])
    with left:
        key = st.radio(
            "Format",
            list(FORMATS),
            format_func=lambda key: FORMATS[key].label,
            key="format",
            label_visibility="collapsed",
            persist_state="session",
        )
    chosen = FORMATS[key]
    text = chosen.write(view)
    name = re.sub(r"[^\w-]+", "_", view.result.sentence.sent_id, flags=re.ASCII)[:60]
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            file_name = f"ordino-{name}{chosen.ending}"
            st.download_button("Download", text, file_name, key="download", on_click="ignore", type="primary")
            display.caption(
                file_name, " · ", display.term("signature", "made with"), " ", display.code(view.result.signature)
            )
            if key.startswith("arcs"):
                st.toggle("Tags", **bound("tagged", view.tagged, lambda on: setattr(view, "tagged", on)))
        if chosen.ending.endswith(".svg"):
            figure(text, "preview")
        else:
            st.code(text[:_PREVIEW], chosen.language, height=260)
            if len(text) > _PREVIEW:
                display.caption("This is only the start of the file.")
