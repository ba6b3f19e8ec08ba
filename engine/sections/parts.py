"""From a model's sections to the parts that do its work. Each is checked, migrated and read when first used."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pkgutil import resolve_name
from threading import Lock
from typing import Any
from weakref import ref

from engine.errors import ModelError
from engine.sections.registry import SECTIONS
from engine.sections.section import Section

MAX_ORDERINGS = 7
"""One ordering model takes up to 70 MB, so a process keeps only those used last."""
_recent: deque[tuple["ref[Parts]", str]] = deque()
_recent_lock = Lock()


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Report whatever goes wrong in reading a part of a stranger's file as damage to that file."""
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # zip, each compression, JSON and NumPy's header parser have errors of their own
        raise ModelError(f"the model file is damaged: its {part} cannot be read ({error})") from error


class Parts:
    """The parts of one model, by the names of their sections. Threads may share it."""

    def __init__(self, sections: Mapping[str, Section]) -> None:
        self.sections = sections
        self._unpacked: dict[str, Any] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.sections

    def __getitem__(self, name: str) -> Any:
        """The part. Raises `ModelError` if its section is missing or damaged."""
        if (part := self._unpacked.get(name)) is None:
            part = self._unpacked[name] = self._read(name)
        if SECTIONS[name].explainer:
            self._note_use(name)
        return part

    def get(self, name: str) -> Any:
        """The part, or None if the model does without it."""
        return self[name] if name in self.sections else None

    def _read(self, name: str) -> Any:
        kind = SECTIONS[name]
        if name not in self:
            if kind.lacking:
                raise ModelError(f"this model has no section {name}, so it cannot {kind.lacking}")
            raise ModelError(f"the model file is damaged: its section {name} is missing")
        part = resolve_name(kind.part)
        with reading(f"section {name}"):
            section = self.sections[name]
            if section.version > part.VERSION:
                raise ModelError(f"the model's section {name} is from a newer Ordino. Upgrade Ordino")
            if section.version < 1:
                raise ValueError(f"there is no version {section.version}")
            while section.version < part.VERSION:
                section = part.migrate(section)
            return part.from_section(section, *map(self.__getitem__, kind.needs), *map(self.get, kind.uses))

    def _note_use(self, name: str) -> None:
        entry = ref(self), name
        with _recent_lock:
            if entry in _recent:
                _recent.remove(entry)
            _recent.append(entry)
            if len(_recent) > MAX_ORDERINGS:
                owner, oldest = _recent.popleft()
                if (parts := owner()) is not None:
                    parts._unpacked.pop(oldest, None)
