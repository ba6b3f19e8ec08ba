"""Run the speed benchmarks, each in a process of its own: `python -m benchmarks [NAME...]`."""

import subprocess
import sys

NAMES = ("ordering", "commands", "growth", "training", "alto", "page", "why", "study", "batch", "classroom_load")

failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"\nFailed or missed a target: {', '.join(failed)}" if failed else 0)
