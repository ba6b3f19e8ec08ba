"""`ordino models`"""

import json
from argparse import ArgumentParser, Namespace
from textwrap import fill

from engine.cli.arguments import add_format
from engine.models import Model, bundled_model, bundled_names, load_model


def _card_text(model: Model) -> str:
    card = model.card
    lines = {
        "source": " ".join(filter(None, (card.source, card.tag))) or ", ".join(card.files),
        "licence": card.licence,
        "credit": card.contributors,
        "size": f"{card.sentences:,} sentences, {card.words:,} words; {len(model.to_bytes()) / 1e6:.1f} MB",
        "dev BLEU": ", ".join(f"{order} {each.get('bleu', 0):.1f}" for order, each in card.dev_scores.items()),
        "parser": "none" if "parser" not in model.parts else card.las and f"dev LAS {card.las:.1f}",
        "note": card.note,
        "warning": card.warning,
    }
    title = f"{model.name}: {card.language}" if card.language else model.name
    rows = (
        fill(text, 110, initial_indent=f"  {name:9}", subsequent_indent=" " * 11)
        for name, text in lines.items()
        if text
    )
    return "\n".join([title, *rows])


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("--model", metavar="NAME_OR_PATH", help="show this model alone")
    add_format(command)


def run(args: Namespace) -> int:
    models = [load_model(args.model)] if args.model else list(map(bundled_model, bundled_names()))
    if args.model:
        models[0].check()
    if args.format == "json":
        print(json.dumps([model.card.to_json() for model in models], ensure_ascii=False))
    else:
        print("\n\n".join(map(_card_text, models)))
    return 0
