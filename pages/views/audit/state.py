"""What the visitor has on the page Audit: the files, the job, and its findings."""

from dataclasses import dataclass, field
from threading import Semaphore

from engine.errors import InputError
from engine.jobs.audit import audit_uploads
from engine.jobs.uploads import Files
from engine.processes.job import Job
from engine.study.audit import Finding
from engine.training.releases import Release
from pages.state.binding import File
from pages.state.page import PageState
from pages.state.watching import Watch

_PLACES = Semaphore(1)
"""The server audits for one visitor at a time."""
_PAGE = 20


@dataclass
class AuditState(PageState):
    """One visitor's latest audit. It goes on while they use other pages."""

    names: list[str] = field(default_factory=list)
    credit: str = ""
    watch: Watch[str | list[Finding]] = field(default_factory=Watch)
    notices: list[str] = field(default_factory=list)
    findings: list[Finding] | None = None
    kind: str | None = None
    shown: int = _PAGE

    def start(self, given: list[File], credit: str = "") -> None:
        """Audit these files in the place of the earlier ones."""
        self.cancel()
        files = Files.of(given)
        self.names, self.credit = [name for name, _ in given], credit
        self.notices = [f"{each.name}: {each.error}" for each in files.rejected]
        self.findings, self.kind, self.shown = None, None, _PAGE
        self.watch = Watch(Job(audit_uploads, files.uploads, places=_PLACES) if files.uploads else None)

    def start_on(self, release: Release) -> None:
        self.start(release.uploads(release.all_files), release.credit)

    def update(self) -> None:
        for message in self.watch.news():
            if isinstance(message, str):
                self.notices.append(message)
            else:
                self.findings = message

    def cancel(self) -> None:
        if self.watch.job:
            self.watch.job.cancel()
            self.watch = Watch(error=InputError("it was cancelled"))

    def show_more(self) -> None:
        self.shown *= 3

    @property
    def busy(self) -> bool:
        return bool(self.watch.job)

    @property
    def at_risk(self) -> bool:
        return bool(self.busy or self.findings)
