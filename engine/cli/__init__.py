"""The `ordino` command. Each subcommand is a module with `run(args) -> int`, imported only when it is asked for."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from engine.cli.arguments import parser
from engine.errors import OrdinoError
from engine.processes.collector import collect_seldom


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0, or 1 if some sentences were refused, or 2 if nothing could be done."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The matrices of realization are small, and threads for them would only fight with `--jobs`.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    args = parser().parse_args(argv)
    if args.command != "app":  # a server's garbage has cycles, and would pile up
        collect_seldom()
    try:
        status: int = import_module(f"engine.cli.{args.command}").run(args)
        sys.stdout.flush()
    except OrdinoError as error:
        print(f"ordino: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader has had enough, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"ordino: {error.filename or 'error'}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("ordino: interrupted", file=sys.stderr)
        return 130
    return status
