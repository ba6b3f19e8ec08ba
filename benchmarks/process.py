"""Time and memory of a whole process, and figures beside their targets. This needs Linux."""

import os
import subprocess
import sys
from tempfile import TemporaryFile
from time import monotonic
from typing import NamedTuple

ORDINO = "import sys; from engine.cli import main; sys.exit(main())"


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: bytes


def measure(*arguments: object, code: str = ORDINO, cores: int = 1, status: int = 0) -> Usage:
    """Run `ordino`, or other Python code, on so many cores. It must end with `status`."""
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command = ["taskset", "--cpu-list", chosen, sys.executable, "-c", code, *map(str, arguments)]
    with TemporaryFile() as output, TemporaryFile() as errors:
        start = monotonic()
        with subprocess.Popen(command, stdout=output, stderr=errors) as process:
            _, ending, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
        seconds = monotonic() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode != status:
            sys.exit(f"{arguments} ended with status {process.returncode}:\n{errors.read().decode()}")
        return Usage(seconds, usage.ru_maxrss / 1024, output.read())


class Report:
    """Prints figures, and remembers whether all met their targets."""

    def __init__(self) -> None:
        self.missed = False

    def under(self, what: str, figure: float, limit: float, unit: str) -> None:
        self._line(what, figure, f"under {limit:g}", unit, figure < limit)

    def at_least(self, what: str, figure: float, limit: float, unit: str) -> None:
        self._line(what, figure, f"at least {limit:g}", unit, figure >= limit)

    def _line(self, what: str, figure: float, target: str, unit: str, met: bool) -> None:
        self.missed |= not met
        print(f"{what}: {figure:.2f} {unit} ({'target' if met else 'MISSES the target'}: {target})", flush=True)
