"""The likely errors that an audit has found."""

import streamlit as st

from engine.render import audit as reports
from engine.study.audit import Finding
from pages.state.binding import bound_field, clicked
from pages.views.audit.state import AuditState
from pages.widgets import display
from pages.widgets.cases import CaseLinks, Listing, case_text, quotation
from pages.widgets.display import Html, element


def show(state: AuditState, findings: list[Finding]) -> None:
    """List them by rank, with a filter for their kind."""
    if not findings:
        display.message("Nothing looks wrong.", level="success")
        return
    kinds = [each.kind for each in findings]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.pills(
            "Kind",
            sorted(set(kinds)),
            format_func=lambda kind: f"{kind} ({kinds.count(kind)})",
            label_visibility="collapsed",
            **bound_field("audit_kind", state, "kind"),
        )
        st.download_button(
            "All as CSV",
            lambda: reports.csv(findings),
            "ordino-audit.csv",
            on_click="ignore",
            icon=":material/download:",
        )
    display.caption(
        "The most suspect come first. A rare construction surprises as much as an error, so judge each one."
    )
    listed = [(rank, each) for rank, each in enumerate(findings, 1) if state.kind in (None, each.kind)]
    links = CaseLinks()
    links.show(display.join(_finding(links, *each) for each in listed[: state.shown]), "audit_findings")
    if len(listed) > state.shown:
        st.button("Show more", **clicked("audit_more", state.show_more))
    display.caption(state.credit)


def _finding(links: CaseLinks, rank: int, finding: Finding) -> Html:
    comparison, sentence = finding.comparison, finding.sentence
    listing = Listing(str(comparison), {"As suggested": comparison.unlike, "As here": comparison.alike})
    counts = [
        links.link(listing, f"{len(cases):,} {name.lower()}", side=side)
        for side, (name, cases) in enumerate(listing.sides.items())
        if cases
    ]
    examples = (quotation(comparison.unlike, case) for case in comparison.unlike.examples(1))
    place = element(
        "div",
        element("strong", f"line {finding.line}"),
        element("bdi", sentence.source),
        element("bdi", sentence.sent_id),
        css="place",
    )
    return element(
        "div",
        element("div", element("span", rank, css="rank"), display.badge(finding.kind, "head"), place),
        element(
            "div",
            case_text(sentence, finding.case.words),
            element(
                "div", display.quoting(finding.problem), " ", element("strong", display.quoting(finding.suggestion))
            ),
            element("div", display.quoting(str(comparison)), " ", display.join(counts, " "), css="caption"),
            *(element("div", "Compare:", each, css="compare") for each in examples),
        ),
        css="suspect",
    )
