"""`ordino score`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace

from engine.cli.arguments import add_format
from engine.cli.common import notify
from engine.errors import OrdinoError
from engine.evaluation.metrics import score
from engine.evaluation.pairing import comparable, in_step
from engine.evaluation.texts import Transcript, read_texts
from engine.files import naming


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("output", metavar="OUTPUT")
    command.add_argument("reference", metavar="REFERENCE")
    add_format(command)


def run(args: Namespace) -> int:
    if args.output == args.reference == "-":
        raise OrdinoError("only one of OUTPUT and REFERENCE can be standard input")
    outputs, references = in_step(_read(args.output), _read(args.reference))
    if len(outputs) != len(references):
        counts = f"{args.output} has {len(outputs):,} and {args.reference} has {len(references):,}"
        raise OrdinoError(f"each sentence needs one output and one reference, but {counts}")
    refused = _report(args.output, outputs, "counts as empty") + _report(args.reference, references, "is left out")
    pairs = comparable(outputs, references)
    scores = score(pairs.outputs, pairs.references)
    if pairs.retokenized:
        notify(f"{args.output} was cut into tokens as the reference is")
        scores = replace(scores, signature=scores.signature.replace("tok:space", "tok:reference"))
    print(json.dumps(scores.to_json()) if args.format == "json" else f"{scores}\n{scores.signature}")
    return 1 if refused else 0


def _read(name: str) -> list[Transcript]:
    with naming(name):
        return read_texts(name)


def _report(name: str, texts: Sequence[Transcript], fate: str) -> int:
    """Name the refused sentences, and count them."""
    refused = [(number, text.error) for number, text in enumerate(texts, start=1) if text.error]
    for number, error in refused:
        notify(f"{name}: {error} (sentence {number} {fate})")
    return len(refused)
