"""What the visitor has chosen on the page Study, and the treebanks that they have brought."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NoReturn

from engine.errors import OrdinoError
from engine.jobs.uploads import MAX_SENTENCES, Files
from engine.models import Model
from engine.study.alternation import READY, Alternation
from engine.study.opening import open_upload
from engine.study.predictors import PREDICTORS
from engine.training.releases import Release
from pages.state.binding import File
from pages.state.browser import go_to
from pages.state.links import Link, Parameters
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current
from pages.views.study.opened import Opened

MOST_TREEBANKS = 4
UPLOAD = "upload:"
"""A treebank's key is a model's name, a release as `str` writes it, or this and a file's name."""
_FIRST = next(iter(READY.values()))
_TYPED = ("first_lemma", "second_lemma", "head_lemma")


@dataclass
class StudyState(PageState):
    """It begins with particle placement, in English."""

    tab: Linked[Literal["study", "sketch"]] = "study"
    alternation: Kept[Alternation] = _FIRST
    predictors: Kept[list[str]] = field(default_factory=lambda: list(PREDICTORS))
    by: Linked[str] = "first_length"
    """What the shares are broken down by."""
    chosen: Kept[list[str] | None] = None
    """The keys of the treebanks that stand side by side; None until the visitor chooses. A sketch is of the first."""
    releases: Kept[list[str]] = field(default_factory=list)
    uploads: dict[str, Opened] = field(default_factory=dict)
    upload_notices: list[str] = field(default_factory=list)
    waiting: list[File] | None = None
    """Files that have been uploaded and are yet to be read."""

    @property
    def options(self) -> dict[str, str]:
        """The label of each treebank that can be chosen, by its key."""
        models = current().models
        uploads = {key: each.name for key, each in self.uploads.items()}
        return uploads | {key: key for key in self.releases} | {name: models.label(name) for name in models}

    @property
    def keys(self) -> list[str]:
        wanted = ["en"] if self.chosen is None else self.chosen
        return [key for key in dict.fromkeys(wanted) if key in self.options][:MOST_TREEBANKS]

    def choose(self, keys: Sequence[str]) -> None:
        self.chosen = list(keys)

    def put_first(self, key: str) -> None:
        """A treebank joins those that the visitor has chosen, and takes the place of the default."""
        self.chosen = [key, *(self.chosen or ())][:MOST_TREEBANKS]

    def start_from(self, ready: str | None) -> None:
        self.alternation = READY.get(ready or "", self.alternation)

    def change(self, **changes: Any) -> None:
        """Change the alternation. A new relation loses the old one's filters, and a head has no side."""
        for member in changes.keys() & {"first", "second"}:
            changes |= {f"{member}_upos": "", f"{member}_lemma": ""}
        with suppress(OrdinoError):
            side = changes.pop("side", self.alternation.side)
            changed = replace(self.alternation, side="same", **changes)
            self.alternation = changed if changed.with_head else replace(changed, side=side)

    def add_release(self, release: Release) -> None:
        self.releases = list(dict.fromkeys([str(release), *self.releases]))[:20]
        self.put_first(str(release))

    def read_uploads(self) -> None:
        """Each file is one treebank. They take the place of the earlier uploads."""
        files, self.uploads = Files.of(self.waiting or ()), {}
        self.upload_notices = [f"{each.name}: {each.error}" for each in files.rejected]
        for name, content in reversed(files.uploads[:MOST_TREEBANKS]):
            try:
                treebank, notices = open_upload(content, MAX_SENTENCES)
            except OrdinoError as error:
                self.upload_notices.append(f"{name}: {error}")
                continue
            self.upload_notices += (f"{name}: {notice}" for notice in notices)
            self.uploads[UPLOAD + name] = Opened(name, treebank)
            self.put_first(UPLOAD + name)
        self.waiting = None

    @property
    def at_risk(self) -> bool:
        return bool(self.uploads)

    def follow(self, link: Link) -> None:
        super().follow(link)
        named = (link.text("predictors") or "").split(",")
        self.predictors = [each for each in PREDICTORS if each in named or named == [""]]
        given: dict[str, Any] = {name: text[:200] for name in asdict(_FIRST) if (text := link.text(name))}
        typed = {name: getattr(self.alternation, name) for name in _TYPED if link.text("lemmas")}
        self.alternation = Alternation(**typed | given) if "first" in given else _FIRST
        wanted = list(filter(None, (link.text("treebanks") or "").split(",")))[:MOST_TREEBANKS]
        found = [self._named_by(key) for key in wanted]
        self.chosen = [key for key in found if key] if wanted else None
        if not all(found):
            raise OrdinoError("A treebank that this link names is someone's own, and is not here. Add its file.")

    def _named_by(self, key: str) -> str | None:
        if key.startswith("UD_"):
            release = str(Release.named(*key.split(" ", 1)))
            self.releases = list(dict.fromkeys([*self.releases, release]))
            return release
        return dict(zip(self._linked(list(self.options)), self.options, strict=True)).get(key)

    def _linked(self, keys: Sequence[str]) -> list[str]:
        """An address names no file of the visitor's: an upload goes by its number."""
        numbers = {key: f"upload-{at}" for at, key in enumerate(self.uploads, 1)}
        return [numbers.get(key) or current().models.key(key) for key in keys]

    def link(self) -> Parameters:
        shown = {name: value for name, value in asdict(self.alternation).items() if value and name not in _TYPED}
        return {
            **super().link(),
            "treebanks": ",".join(self._linked(self.keys)) or None,
            **shown,
            "lemmas": any(getattr(self.alternation, name) for name in _TYPED) or None,
            "predictors": None if set(self.predictors) == set(PREDICTORS) else ",".join(self.predictors) or "none",
        }

    def shared(self) -> Parameters:
        return {"lemmas": None} | {name: getattr(self.alternation, name) or None for name in _TYPED}


def open_in_study(alternation: Alternation, model: Model) -> NoReturn:
    """Show the study of a choice in a model's training sentences."""
    state = current().state(StudyState)
    state.tab, state.alternation, state.chosen = "study", alternation, [current().models.name_of(model)]
    go_to("study")
