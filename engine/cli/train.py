"""`ordino train`"""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path

from engine.cli.arguments import add_forms, add_layout, add_seed
from engine.cli.common import Input, forms_of, notify, progress_bar
from engine.cli.release import add_release, downloaded
from engine.errors import InputError, OrdinoError
from engine.files import check_output, naming, read_text
from engine.models import Card
from engine.training.model import train, unbroken
from engine.ud.sentence import Sentence

_MAX_CARD_BYTES = 10 << 20


def _read_card(path: str, known: Card) -> Card:
    """What the file does not say stays as it is `known`."""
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
    return replace(known, **{name: getattr(card, name) for name in given.keys() - unknown})


def _read_whole(source: Input) -> list[Sentence]:
    """Its sentences, under the name as it was given: two folders may each have a train.conllu."""
    with naming(source.name):
        items = map(unbroken, source)
        return [replace(item, source=source.name, rows=()) for item in items if isinstance(item, Sentence)]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("train", nargs="*", metavar="TRAIN", help="UD or SR'19 training files")
    command.add_argument("--ud", metavar="NAME", help="download a UD treebank, such as UD_Finnish-TDT, and train on it")
    add_release(command)
    command.add_argument("--dev", metavar="FILE", help="sentences to tune on (default: a tenth of TRAIN)")
    command.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    command.add_argument("--card", metavar="FILE", help="JSON with name, language, source, licence, contributors")
    command.add_argument(
        "--sentences",
        action=BooleanOptionalAction,
        default=False,
        help="put the training sentences into the model, for anyone who gets it to read (default: no)",
    )
    command.add_argument("--no-parser", action="store_true", help="leave out the parser for plain text")
    command.add_argument("--position", action="store_true", help="give the inflector each word's position")
    add_forms(command)
    add_seed(command)
    add_layout(command)


def _inputs(args: Namespace) -> tuple[Card, list[Input], list[Input]]:
    """What is known of the treebank, the files to train on, and those to tune on."""
    if bool(args.train) == bool(args.ud):
        raise OrdinoError("name the training files, or else a treebank to download with --ud NAME")
    devs = [Input(args.dev, args.layout)] if args.dev else []
    if not args.ud:
        return Card(), [Input(name, args.layout) for name in args.train], devs
    release = downloaded(args.ud, args.release)
    training, tuning = ([Input(release.open(name), "ud") for name in names] for names in release.splits())
    if release.card.note:
        notify(release.card.note)
    return release.card, training, devs or tuning


def run(args: Namespace) -> int:
    output = Path(args.output)
    check_output(args.output, [*args.train, args.dev, args.card, args.forms])
    forms = forms_of(args.forms)
    card, sources, devs = _inputs(args)
    card = _read_card(args.card, card) if args.card else card
    card = replace(card, name=card.name or output.stem, files=tuple(Path(each.name).name for each in sources))
    sentences = [sentence for source in sources for sentence in _read_whole(source)]
    tuning = [sentence for dev in devs for sentence in _read_whole(dev)] if devs else None
    if unordered := sum(sentence.reference is None for sentence in sentences):
        notify(f"{unordered:,} of {len(sentences):,} sentences have no original order, and are skipped")
    with progress_bar() as progress:
        model = train(
            sentences,
            tuning,
            card=card,
            keep_sentences=args.sentences,
            parser=not args.no_parser,
            forms=forms,
            position=args.position,
            seed=args.seed,
            progress=progress,
        )
    model.save(args.output)
    scores = ", ".join(f"{order} {each['bleu']:.1f}" for order, each in model.card.dev_scores.items())
    notify(f"wrote {output}, trained on {model.card.words:,} words" + (f"; dev BLEU: {scores}" if scores else ""))
    if model.card.las is not None:
        notify(f"the parser's dev LAS is {model.card.las:.1f}")
    notify(model.card.disclosure)
    if model.card.warning:
        notify(model.card.warning)
    return int(any(source.refused for source in [*sources, *devs]))
