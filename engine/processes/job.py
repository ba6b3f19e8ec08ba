"""Long work that a page starts, watches and may cancel, without holding up other visitors.

The work is a function that sends messages, which pile up in the job until the page takes them. Heavy work runs in a
process of its own at low priority, so that it holds neither the server's interpreter lock nor, afterwards, its memory.
"""

import traceback
import weakref
from collections import deque
from collections.abc import Callable
from threading import Event, Semaphore, Thread
from typing import Generic, NamedTuple, TypeVar

from engine.errors import OrdinoError
from engine.processes.child import Child, send_to_parent

T = TypeVar("T")


class Step(NamedTuple):
    """How far the work has come."""

    name: str
    share: float


class _Cancelled(BaseException):
    """Unwinds work that runs in a thread."""


class Job(Generic[T]):
    """Runs `work(send, *arguments)`, where `send` hands one message to the page.

    With `places`, the work waits for one of them and then gets a process; without, it starts at once in a thread.
    A job that nobody holds any more, as when its visitor has left, is cancelled.
    """

    def __init__(self, work: Callable[..., None], *arguments: object, places: Semaphore | None = None) -> None:
        self._run: _Run[T] = _Run(work, arguments, places)
        weakref.finalize(self, self._run.cancel)
        Thread(target=self._run.perform, name="ordino-job", daemon=True).start()

    @property
    def waiting(self) -> bool:
        """Whether others' work has all the places."""
        return self._run.waiting

    @property
    def error(self) -> OrdinoError | None:
        """Why the work broke off, if it did."""
        return self._run.error

    @property
    def cancelled(self) -> bool:
        return self._run.cancelled.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the end, and say whether it has come. After it, no message arrives."""
        return self._run.ended.wait(seconds)

    def take(self) -> list[T]:
        """The messages that have arrived since the last call."""
        return [self._run.messages.popleft() for _ in range(len(self._run.messages))]

    def cancel(self) -> None:
        """Stop the work. What it has sent stays."""
        self._run.cancel()


class _Run(Generic[T]):
    """All that the job's thread touches. It does not refer to the `Job`, which can therefore be collected."""

    def __init__(self, work: Callable[..., None], arguments: tuple[object, ...], places: Semaphore | None) -> None:
        self.work, self.arguments, self.places = work, arguments, places
        self.messages: deque[T] = deque()
        self.cancelled, self.ended = Event(), Event()
        self.waiting = False
        self.error: OrdinoError | None = None
        self.child: Child | None = None

    def cancel(self) -> None:
        self.cancelled.set()
        if self.child:
            self.child.kill()

    def perform(self) -> None:
        try:
            if self.places is None:
                self.work(self._receive, *self.arguments)
            else:
                self._take_place(self.places)
                try:
                    self._perform_apart()
                finally:
                    self.places.release()
        except _Cancelled:
            pass
        except OrdinoError as error:
            self.error = None if self.cancelled.is_set() else error.with_traceback(None)
        except Exception:
            traceback.print_exc()
            self.error = OrdinoError("the work failed unexpectedly; the server's log has the details")
        finally:
            self.arguments, self.waiting = (), False
            self.ended.set()

    def _receive(self, message: T) -> None:
        self.messages.append(message)
        if self.cancelled.is_set():
            raise _Cancelled

    def _take_place(self, places: Semaphore) -> None:
        while not places.acquire(timeout=0.1):
            self.waiting = True
            if self.cancelled.is_set():
                raise _Cancelled
        self.waiting = False

    def _perform_apart(self) -> None:
        with Child(low_priority=True) as self.child:
            if self.cancelled.is_set():
                raise _Cancelled
            self.child.submit(self.work, send_to_parent, *self.arguments)
            self.child.result(on_message=self.messages.append)
