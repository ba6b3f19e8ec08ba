"""`ordino train`"""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path

from engine.cli.arguments import add_layout, add_seed
from engine.cli.common import Input, notify, progress_bar
from engine.errors import InputError
from engine.files import check_output, naming, read_text
from engine.models import Card
from engine.training.model import train, unbroken
from engine.ud.sentence import Sentence

_MAX_CARD_BYTES = 10 << 20


def _read_card(path: str) -> Card:
    with naming(path):
        try:
            given = json.loads(read_text(path, _MAX_CARD_BYTES))
        except json.JSONDecodeError as error:
            raise InputError(f"{error.msg}; a card is written in JSON", error.lineno) from error
        except (RecursionError, ValueError) as error:
            raise InputError("too deeply nested, or too long a number, for a card") from error
    card = Card.from_json(given)
    if unknown := given.keys() - card.to_json().keys():
        notify(f"{path}: a card has no place for {', '.join(sorted(unknown))}; see docs/model-file.md")
    return card


def _read_whole(source: Input) -> list[Sentence]:
    """Its sentences, under the name as it was given: two folders may each have a train.conllu."""
    with naming(source.name):
        items = map(unbroken, source)
        return [replace(item, source=source.name, rows=()) for item in items if isinstance(item, Sentence)]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("train", nargs="+", metavar="TRAIN", help="UD or SR'19 training files")
    command.add_argument("--dev", metavar="FILE", help="sentences to tune on (default: a tenth of TRAIN)")
    command.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    command.add_argument("--card", metavar="FILE", help="JSON with name, language, source, licence, contributors")
    command.add_argument(
        "--sentences",
        action=BooleanOptionalAction,
        default=False,
        help="put the training sentences into the model, for anyone who gets it to read (default: no)",
    )
    command.add_argument("--position", action="store_true", help="give the inflector each word's position")
    add_seed(command)
    add_layout(command)


def run(args: Namespace) -> int:
    output = Path(args.output)
    check_output(args.output, [*args.train, args.dev, args.card])
    card = _read_card(args.card) if args.card else Card()
    card = replace(card, name=card.name or output.stem, files=tuple(Path(name).name for name in args.train))

    sources = [Input(name, args.layout) for name in args.train]
    dev = Input(args.dev, args.layout) if args.dev else None
    sentences = [sentence for source in sources for sentence in _read_whole(source)]
    tuning = _read_whole(dev) if dev else None
    if unordered := sum(sentence.reference is None for sentence in sentences):
        notify(f"{unordered:,} of {len(sentences):,} sentences have no original order, and are skipped")
    with progress_bar() as progress:
        model = train(
            sentences,
            tuning,
            card=card,
            keep_sentences=args.sentences,
            position=args.position,
            seed=args.seed,
            progress=progress,
        )
    model.save(args.output)
    scores = ", ".join(f"{order} {each['bleu']:.1f}" for order, each in model.card.dev_scores.items())
    notify(f"wrote {output}, trained on {model.card.words:,} words" + (f"; dev BLEU: {scores}" if scores else ""))
    notify(model.card.disclosure)
    if model.card.warning:
        notify(model.card.warning)
    return int(any(source.refused for source in [*sources, dev] if source))
