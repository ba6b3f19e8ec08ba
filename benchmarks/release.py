"""The last release, unpacked from git, so that it can be timed side by side with this code on the same machine."""

import io
import re
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

RELEASE = "eda19b7"
"""Ordino 0.1."""
ROOT = Path(__file__).parents[1]


@cache
def released() -> Path:
    """Its folder. Python imports its code when it is run from there."""
    folder = ROOT / "build" / f"release-{RELEASE}"
    if not folder.is_dir():
        packed = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")
    return folder


def figures(benchmark: str, label: str) -> list[float]:
    """What one of its own benchmarks prints after a label."""
    return [float(each) for each in re.findall(rf"{re.escape(label)}: ([\d.]+)", _output(benchmark))]


@cache
def _output(benchmark: str) -> str:
    command = [sys.executable, "-m", f"benchmarks.{benchmark}"]
    return subprocess.run(command, cwd=released(), stdout=subprocess.PIPE, text=True, check=False).stdout
