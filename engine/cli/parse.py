"""`ordino parse`: parse inputs with any .irtg grammar, or list its language."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence

from engine import files
from engine.cli.arguments import add_backend, add_format, add_k
from engine.errors import InputError
from engine.irtg.alto import parse_with_alto
from engine.irtg.grammar import Grammar, write_weight
from engine.irtg.limits import LimitError
from engine.irtg.parsing import Result, parse
from engine.irtg.reader import grammar_text, read_grammar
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


def open_grammar(path: str) -> tuple[str, Grammar]:
    """A file's text and its grammar, whose notices are printed."""
    with files.naming(path):
        text = grammar_text(path)
        grammar = read_grammar(text)
    _report(grammar.notices)
    return text, grammar


def _report(notices: Iterable[InputError]) -> None:
    for notice in notices:
        print(f"ordino: notice: {notice}", file=sys.stderr)


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("grammar", metavar="GRAMMAR")
    purpose = "an interpretation's input (default: none, which lists the grammar's language)"
    add("--input", action="extend", nargs="+", default=[], metavar="NAME=TEXT", help=purpose)
    add("--unifying", action="store_true", help="leave out the derivations whose feature structures clash")
    add_k(command, 20, "how many derivations to list")
    add_format(command)
    add_backend(command)


def run(args: Namespace) -> int:
    _, grammar = open_grammar(args.grammar)
    result = (parse_with_alto if args.backend == "alto" else parse)(grammar, _inputs(args.input), args.k, args.unifying)
    _report(result.notices)
    print(_json(result) if args.format == "json" else "\n".join(_lines(result)))
    return 0
