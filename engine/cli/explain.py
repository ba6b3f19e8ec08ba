"""`ordino explain`"""

import json
from argparse import ArgumentParser, Namespace

from engine.cli.arguments import add_format, add_sentence, add_settings, add_trees_or_text
from engine.cli.common import notify, settings_of
from engine.cli.text import trees_or_text
from engine.explanation import explain
from engine.models.lm import LIST_LENGTH
from engine.realization import realize


def add_arguments(command: ArgumentParser) -> None:
    add_trees_or_text(command)
    add_settings(command)
    add_sentence(command)
    command.add_argument("--versus", metavar='"WORDS"', help="the rival order (default: the runner-up)")
    add_format(command)


def run(args: Namespace) -> int:
    source, model = trees_or_text(args)
    result = realize(source.sentence(args.sentence), model, settings_of(args), LIST_LENGTH)
    for notice in result.notices:
        notify(notice)
    if model.trained_on(result.sentence.tree):
        notify("this tree was in the model's training data")
    found = explain(result, args.versus)
    print(json.dumps(found.to_json(), ensure_ascii=False) if args.format == "json" else found)
    return 0
