"""A job that a page watches: how far it has come, and how it ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.errors import OrdinoError
from engine.processes.job import Job, Step

T = TypeVar("T")
_STARTING = Step("Starting", 0)


@dataclass
class Watch(Generic[T]):
    """The job sends its steps, and other messages of the type `T`."""

    job: Job[Step | T] | None = None
    """None once it has ended."""
    step: Step = _STARTING
    error: OrdinoError | None = None

    def news(self) -> Iterator[T]:
        """Take in the job's progress, and give its other messages."""
        if not (job := self.job):
            return
        if job.wait(0):
            self.job, self.error = None, job.error
        for message in job.take():
            if isinstance(message, Step):
                self.step = message
            else:
                yield message
