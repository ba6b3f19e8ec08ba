"""`ordino parse`: parse inputs with any .irtg grammar."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.cli.arguments import add_backend, add_format, add_k
from engine.errors import InputError
from engine.irtg.alto import parse_with_alto
from engine.irtg.grammar import write_weight
from engine.irtg.limits import LimitError
from engine.irtg.parsing import Result, parse
from engine.irtg.reader import decode_grammar, read_grammar
from engine.irtg.term import depth

_JSON_DEPTH = 800
"""Python can neither write nor read JSON that is nested much deeper."""


def _inputs(arguments: Sequence[str]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for argument in arguments:
        # Grammars are UTF-8, so inputs are too, whatever the locale says.
        name, equals, text = argument.encode(errors="surrogateescape").decode(errors="replace").partition("=")
        if not equals:
            raise InputError(f'“{argument}” is not NAME=TEXT. Write, for example, --input "string=John sleeps"')
        if inputs.setdefault(name.strip(), text) != text:
            raise InputError(f"there are two inputs for the interpretation {name}")
    return inputs


def _lines(result: Result) -> Iterator[str]:
    yield result.summary
    for number, analysis in enumerate(result.analyses, 1):
        yield f"\n{number}. [{write_weight(analysis.weight, 6)}] {analysis.tree}"
        yield from (f"   {name}: {analysis.text(name)}" for name in analysis.grammar.interpretations)


def _json(result: Result) -> str:
    try:
        if all(depth(analysis.tree) <= _JSON_DEPTH for analysis in result.analyses):
            return json.dumps(result.to_json(), ensure_ascii=False)
    except RecursionError:  # a value of the tree algebra may be deeper than its derivation
        pass
    raise LimitError(f"a tree is more than {_JSON_DEPTH} deep, which is the limit for JSON. Use --format text")


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("grammar", metavar="GRAMMAR")
    command.add_argument(
        "--input", action="extend", nargs="+", required=True, metavar="NAME=TEXT", help="an interpretation's input"
    )
    add_k(command, 20, "how many derivations to list")
    add_format(command)
    add_backend(command)


def run(args: Namespace) -> int:
    data = sys.stdin.buffer.read() if args.grammar == "-" else Path(args.grammar).read_bytes()
    grammar = read_grammar(decode_grammar(data))
    for problem in grammar.notices:
        print(f"ordino: notice: {problem}", file=sys.stderr)
    result = (parse_with_alto if args.backend == "alto" else parse)(grammar, _inputs(args.input), args.k)
    for notice in result.notices:
        print(f"ordino: notice: {notice}", file=sys.stderr)
    print(_json(result) if args.format == "json" else "\n".join(_lines(result)))
    return 0
