"""The `ordino` command. A subcommand is a module with `add_arguments` and `run`, imported when it is asked for."""

import errno
import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

from engine.errors import OrdinoError
from engine.processes.collector import collect_seldom
from engine.processes.signals import interruptible
from engine.version import __version__

COMMANDS = {
    "app": "open the app in a browser",
    "annotate": "turn plain text into trees",
    "realize": "turn trees into sentences",
    "grammar": "print a sentence grammar as .irtg text",
    "explain": "say why the best order beats a rival",
    "judge": "say which sentence of each pair is better, and why",
    "evaluate": "realize a file that has references, and score it",
    "score": "score output against references",
    "scramble": "turn a UD file into the SR'19 layout",
    "parse": "parse with any .irtg grammar, or list its language",
    "estimate": "learn the weights of an .irtg grammar from a corpus",
    "grade": "mark answers to a lesson",
    "study": "measure what decides between two orders in a treebank",
    "audit": "list a treebank's likely annotation errors",
    "sketch": "describe a language's order and agreement from a treebank",
    "train": "train a model on a treebank",
    "models": "list the bundled models, with their cards",
}


def _parse(argv: Sequence[str]) -> Namespace:
    top = ArgumentParser(prog="ordino", description="Turn unordered dependency trees into sentences, and see why.")
    top.add_argument("--version", action="version", version=f"ordino {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name in argv[:1]:
            import_module(f"engine.cli.{name}").add_arguments(command)
    return top.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0, or 1 if some sentences were refused, or 2 if nothing could be done."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # The matrices of realization are small, and threads for them would only fight with `--jobs`.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        args = _parse(sys.argv[1:] if argv is None else argv)
        with ExitStack() as stack:
            if args.command != "app":  # a server handles signals itself, and its garbage has cycles, which pile up
                stack.enter_context(interruptible())
                collect_seldom()
            status: int = import_module(f"engine.cli.{args.command}").run(args)
            sys.stdout.flush()
    except OrdinoError as error:
        print(f"ordino: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        if _is_closed_pipe(error):  # the reader has had enough, as with `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"ordino: {error.filename or 'error'}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as interruption:
        print("ordino: interrupted", file=sys.stderr)
        return 128 + int(interruption.args[0] if interruption.args else signal.SIGINT)
    return status


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows
