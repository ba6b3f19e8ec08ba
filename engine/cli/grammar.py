"""`ordino grammar`"""

import sys
from argparse import ArgumentParser, Namespace

from engine.cli.arguments import add_k, add_sentence, add_settings, add_trees_or_text
from engine.cli.common import settings_of
from engine.cli.text import trees_or_text
from engine.ordering.export import irtg_text
from engine.realization import realize


def add_arguments(command: ArgumentParser) -> None:
    add_trees_or_text(command)
    add_settings(command)
    add_sentence(command)
    add_k(command, 10, "for maxent and ngram, keep the rules of this many best sentences")


def run(args: Namespace) -> int:
    source, model = trees_or_text(args)
    result = realize(source.sentence(args.sentence), model, settings_of(args), args.k)
    sys.stdout.write(irtg_text(result.grammar, result.signature))
    return 0
