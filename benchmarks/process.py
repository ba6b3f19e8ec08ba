"""Time and memory of a whole process, and figures beside their targets. This needs Linux."""

import os
import subprocess
import sys
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

ORDINO = "import sys; from engine.cli import main; sys.exit(main())"
_WATCH = """
import resource, subprocess, sys, time
start = time.monotonic()
status = subprocess.call(sys.argv[1:])
seconds, used = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"\\n{status}", seconds, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""
"""A process starts out with its parent's peak of memory, so its parent must be a small one."""


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    """The time for which it ran, which other processes on its cores hardly change."""
    megabytes: float
    """The peak of the largest process."""
    output: bytes


def measure(
    *arguments: object, code: str = ORDINO, cores: int = 1, status: Container[int] = (0,), folder: Path | None = None
) -> Usage:
    """Run `ordino`, or other Python code, on so many cores and from `folder`. It must end with a given `status`."""
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command = ["taskset", "--cpu-list", chosen, sys.executable, "-c", code, *map(str, arguments)]
    process = subprocess.run([sys.executable, "-c", _WATCH, *command], cwd=folder, capture_output=True, check=False)
    *errors, last = process.stderr.decode().splitlines()
    ending, seconds, processor_seconds, kilobytes = map(float, last.split())
    if int(ending) not in status:
        sys.exit("\n".join([f"{arguments} ended with status {ending:g}:", *errors]))
    return Usage(seconds, processor_seconds, kilobytes / 1024, process.stdout)


class Report:
    """Prints figures, and remembers whether all met their targets."""

    def __init__(self) -> None:
        self.missed = False

    def under(self, what: str, figure: float, limit: float, unit: str) -> None:
        self._line(what, figure, f"under {limit:g}", unit, figure < limit)

    def at_least(self, what: str, figure: float, limit: float, unit: str) -> None:
        self._line(what, figure, f"at least {limit:g}", unit, figure >= limit)

    def faster(self, what: str, before: float, now: float, times: float) -> None:
        """Judge the ratio to the last release's seconds, since the times themselves vary with the machine."""
        self.at_least(f"{what}, {now:.3g} s against the release's {before:.3g} s", before / now, times, "times as fast")

    def _line(self, what: str, figure: float, target: str, unit: str, met: bool) -> None:
        self.missed |= not met
        print(f"{what}: {figure:.2f} {unit} ({'target' if met else 'MISSES the target'}: {target})", flush=True)
