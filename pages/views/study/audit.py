"""The tab for an audit: a maintainer's files, the progress, and the likely errors."""

from dataclasses import dataclass, field
from threading import Semaphore

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.jobs.audit import MAX_AUDITED_WORDS, Message, audit_uploads
from engine.jobs.uploads import Files
from engine.processes.job import Job, Step
from engine.render import audit as reports
from engine.study.audit import Finding
from engine.training.releases import Release
from pages.state.binding import File, bound_field, clicked
from pages.state.page import PageState
from pages.state.visit import current
from pages.views.study.state import StudyState
from pages.widgets import display
from pages.widgets.cases import CaseLinks, Listing, case_text, quotation
from pages.widgets.display import Html, element
from pages.widgets.release import release_chooser
from pages.widgets.uploader import uploader

_PLACES = Semaphore(1)
"""The server audits for one visitor at a time."""
_PAGE = 20
_STARTING = Step("Starting", 0)


@dataclass
class AuditState(PageState):
    """One visitor's latest audit. It goes on while they use other pages."""

    names: list[str] = field(default_factory=list)
    credit: str = ""
    job: Job[Message] | None = None
    step: Step = _STARTING
    notices: list[str] = field(default_factory=list)
    error: OrdinoError | None = None
    findings: list[Finding] | None = None
    kind: str | None = None
    shown: int = _PAGE

    def start(self, given: list[File], credit: str = "") -> None:
        """Audit these files in the place of the earlier ones."""
        self.cancel()
        files = Files.of(given)
        self.names, self.credit = [name for name, _ in given], credit
        self.notices = [f"{each.name}: {each.error}" for each in files.rejected]
        self.step, self.error, self.findings, self.kind, self.shown = _STARTING, None, None, None, _PAGE
        self.job = Job(audit_uploads, files.uploads, places=_PLACES) if files.uploads else None

    def start_on(self, release: Release) -> None:
        self.start(release.uploads(release.all_files), release.credit)

    def update(self) -> None:
        if not (job := self.job):
            return
        if job.wait(0):
            self.job, self.error = None, job.error
        for message in job.take():
            if isinstance(message, Step):
                self.step = message
            elif isinstance(message, str):
                self.notices.append(message)
            else:
                self.findings = message

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job, self.error = None, InputError("it was cancelled")

    def show_more(self) -> None:
        self.shown *= 3

    @property
    def busy(self) -> bool:
        return bool(self.job)

    @property
    def at_risk(self) -> bool:
        return bool(self.job or self.findings)


def show(_: StudyState) -> None:
    state = current().state(AuditState)
    display.caption(
        "An audit lists the words whose head, relation, order or features are most at odds with the rest of the "
        f"treebank. It needs no model, and does better with more to compare. The limit is {MAX_AUDITED_WORDS:,} words."
    )
    files, by_name = st.columns([3, 2], gap="large")
    with files:
        uploader(
            "The CoNLL-U files of one treebank", "audit_files", state.names, state.start, accept_multiple_files=True
        )
    with by_name:
        release_chooser("audit_release", state.start_on)
    if state.job:
        _progress(state)
        return
    if state.error:
        display.error(state.error, "There is no audit:")
    display.notices(state.notices, "warning")
    if state.findings is not None:
        _findings(state, state.findings)


@st.fragment(run_every=1)
def _progress(state: AuditState) -> None:
    state.update()
    if not state.job:
        st.rerun()
    with st.container(key="audit_progress", horizontal=True, vertical_alignment="center"):
        doing = "Waiting for another visitor's audit…" if state.job.waiting else f"{state.step.name}…"
        st.progress(min(1.0, state.step.share), doing)
        st.button("Cancel", **clicked("audit_cancel", state.cancel))


def _findings(state: AuditState, findings: list[Finding]) -> None:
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
