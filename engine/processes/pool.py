"""One function over many items, in several child processes."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

from engine.processes.child import Child

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 2
"""How many items each child holds. Few, so that memory does not grow with the input."""

_kept: list[Callable[[Any], Any]] = []


def map_in_children(
    function: Callable[[Item], Result], items: Iterable[Item], processes: int
) -> Generator[Result, None, None]:
    """Like `map`. With one process, that is this one. Closing the generator ends the children.

    `function` travels to each child once, so it may hold a model.
    """
    if processes == 1:
        yield from map(function, items)
        return
    with ExitStack() as stack:
        children: list[Child] = []
        waiting: deque[Child] = deque()
        for place, item in enumerate(items):
            if place < processes:
                children.append(stack.enter_context(Child()))
                children[place].submit(_keep, function, item)
            else:
                children[place % processes].submit(_apply, item)
            waiting.append(children[place % processes])
            if len(waiting) >= _AHEAD * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _keep(function: Callable[[Any], Any], item: object) -> object:
    _kept.append(function)
    return _apply(item)


def _apply(item: object) -> object:
    return _kept[0](item)
