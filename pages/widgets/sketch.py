"""A sketch of a language, in which every count opens its sentences. The page calls `cases.show_cases` last."""

import json
from collections.abc import Iterable

import streamlit as st

from engine.models import Model
from engine.ordering.treebank import Treebank
from engine.render import sketch as reports
from engine.study.sketch import Sketch
from engine.study.sketch.claims import THIN, Claim
from engine.study.sketch.orders import BasicOrder
from pages.widgets import display
from pages.widgets.cases import CaseLinks, Listing, quotation
from pages.widgets.display import Html, element
from pages.widgets.treebank import credit_of, sentences_of


def model_sketch(model: Model) -> None:
    """The sketch of a model's training sentences, or else the ways to get them."""
    if treebank := sentences_of(model):
        sketch_of(treebank, model.card.language or model.name, credit_of(model))


def sketch_of(treebank: Treebank, name: str, credit: str = "") -> None:
    with st.spinner("Counting…"):
        sketch, links = treebank.view(Sketch.of), CaseLinks()

    def claims(listed: Iterable[Claim], css: str = "") -> list[Html]:
        return [_claim(links, each, css) for each in listed]

    def section(title: str, parts: Iterable[object], empty: str = "") -> Html:
        return element("section", element("div", title, css="panel-title"), *(list(parts) or [empty]))

    basic = [_basic_order(links, sketch.basic_order)] if sketch.basic_order else []
    orders = (line for each in sketch.orders for line in [*claims([each]), *claims(each.conditions, "within")])
    sections = [
        section("Basic order", basic, sketch.no_basic_order),
        section("Constructions, and what changes their order", orders),
        section("Agreement", claims(sketch.agreement), sketch.no_agreement),
        section("Crossing arcs", [*claims(sketch.crossing[:1]), *claims(sketch.crossing[1:], "within")]),
    ]
    display.caption(sketch.scope, " Click a count to read its sentences.")
    links.show(element("div", *sections, css="sketch"), "sketch")
    with st.container(horizontal=True):
        files = {
            "Markdown": ("md", lambda: reports.markdown(sketch, name)),
            "JSON": ("json", lambda: json.dumps(reports.to_json(sketch, name), ensure_ascii=False)),
        }
        for label, (suffix, content) in files.items():
            file = f"ordino-sketch.{suffix}"
            st.download_button(label, content, file, key=file, on_click="ignore", icon=":material/download:")
    display.caption(credit)


def _claim(links: CaseLinks, claim: Claim, css: str) -> Html:
    listing = Listing(claim.text, {"Examples": claim.holds, "Others": claim.fails})
    thin = display.badge("thin", "added", f"Fewer than {THIN} cases") if claim.thin else ""
    return element(
        "div",
        element("div", display.quoting(claim.text), ". ", thin),
        element("div", display.bar(claim.share), element("span", claim.percent, css="percent"), css="share"),
        element("div", links.link(listing, claim.count, side=int(not claim.holds)), css="number"),
        element("div", *(quotation(claim.holds, case) for case in claim.holds.examples(1)), css="example"),
        css=f"claim {css}",
    )


def _basic_order(links: CaseLinks, basic: BasicOrder) -> Html:
    listing = Listing("The order of subject, verb and object", basic.orders)
    counts = (
        links.link(listing, f"{order} {len(cases):,}", side=at)
        for at, (order, cases) in enumerate(basic.orders.items())
    )
    detail = element("div", f"Counted in {basic.clauses}: ", display.join(counts, " "), css="caption")
    return display.join([_claim(links, basic, "lead"), detail])
