"""`ordino score`"""

import json
import sys
from argparse import ArgumentParser, Namespace

from engine.cli.arguments import add_format
from engine.cli.common import notify
from engine.errors import InputError, OrdinoError
from engine.evaluation.metrics import looks_untokenized, score
from engine.evaluation.texts import read_texts
from engine.ud.sentence import Refusal


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("output", metavar="OUTPUT")
    command.add_argument("reference", metavar="REFERENCE")
    add_format(command)


def run(args: Namespace) -> int:
    if args.output == args.reference == "-":
        raise OrdinoError("only one of OUTPUT and REFERENCE can be standard input")
    outputs = _read(args.output, "counts as empty")
    references = _read(args.reference, "is left out")
    _trim(outputs, len(references))
    _trim(references, len(outputs))
    if len(outputs) != len(references):
        counts = f"{args.output} has {len(outputs):,} and {args.reference} has {len(references):,}"
        raise OrdinoError(f"sentences pair by position, but {counts}")
    kept = [output or "" for output, reference in zip(outputs, references, strict=True) if reference is not None]
    wanted = [reference for reference in references if reference is not None]
    if not wanted:
        raise OrdinoError(f"{args.reference} has no sentence to score against")
    if looks_untokenized(kept, wanted):
        notify("the output seems not to be tokenized, which lowers its scores; realize it with --format sr19 or tokens")
    scores = score(kept, wanted)
    print(json.dumps(scores.to_json()) if args.format == "json" else f"{scores}\n{scores.signature}")
    return int(None in outputs or None in references)


def _read(name: str, fate: str) -> list[str | None]:
    """A file's sentences, with None for each that is refused."""
    try:
        texts = read_texts(sys.stdin.buffer if name == "-" else name)
    except InputError as error:
        raise OrdinoError(f"{name}: {error}") from error
    for text in texts:
        if isinstance(text, Refusal):
            notify(f"{name}: {text.error} (sentence {text.number} {fate})")
    return [None if isinstance(text, Refusal) else text for text in texts]


def _trim(texts: list[str | None], length: int) -> None:
    """Drop the empty lines at the end of a file, as far as the other file has no sentences for them."""
    while len(texts) > length and texts[-1] is not None and not texts[-1].strip():
        texts.pop()
