"""`ordino train`"""

import json
import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from engine.cli.arguments import add_layout, add_seed
from engine.cli.common import Input, notify, progress_bar
from engine.errors import ModelError
from engine.models import Card
from engine.training.model import train
from engine.ud.sentence import Sentence


def _read_card(path: str) -> Card:
    try:
        given = json.loads(Path(path).read_text(encoding="utf-8-sig"))
        card = Card.from_json(given)
    except UnicodeDecodeError as error:
        raise ModelError(f"{path} is not UTF-8; save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        raise ModelError(f"{path}: line {error.lineno}: {error.msg}; a card is written in JSON") from error
    if unknown := given.keys() - card.to_json().keys():
        notify(f"{path}: a card has no place for {', '.join(sorted(unknown))}; see docs/model-file.md")
    return card


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("train", nargs="+", metavar="TRAIN", help="UD or SR'19 training files")
    command.add_argument("--dev", metavar="FILE", help="sentences to tune on (default: a part of TRAIN)")
    command.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    command.add_argument("--card", metavar="FILE", help="JSON with name, language, source, licence, contributors")
    command.add_argument("--no-sentences", action="store_true", help="leave the training sentences out of the model")
    command.add_argument("--position", action="store_true", help="give the inflector each word's position")
    add_seed(command)
    add_layout(command)


def run(args: Namespace) -> int:
    output = Path(args.output)
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        raise ModelError(f"cannot write {output}: name a file in a folder that exists and can be written to")
    if output.exists() and any(Path(name).exists() and output.samefile(name) for name in [*args.train, args.dev or ""]):
        raise ModelError(f"{output} is an input too; write to another file")
    card = _read_card(args.card) if args.card else Card()
    card = replace(card, name=card.name or output.stem, files=tuple(Path(name).name for name in args.train))

    sources = [Input(name, args.layout) for name in args.train]
    dev = Input(args.dev, args.layout) if args.dev else None
    sentences = [item for source in sources for item in source if isinstance(item, Sentence)]
    if unordered := sum(sentence.reference is None for sentence in sentences):
        notify(f"{unordered:,} of {len(sentences):,} sentences have no original order, and are skipped")
    with progress_bar() as progress:
        model = train(
            sentences,
            dev,
            card=card,
            keep_sentences=not args.no_sentences,
            position=args.position,
            seed=args.seed,
            progress=progress,
        )
    model.save(output)
    scores = ", ".join(f"{order} {each['bleu']:.1f}" for order, each in model.card.dev_scores.items())
    notify(f"wrote {output}, trained on {model.card.words:,} words" + (f"; dev BLEU: {scores}" if scores else ""))
    if model.card.warning:
        notify(model.card.warning)
    return int(any(source.refused for source in [*sources, dev] if source))
