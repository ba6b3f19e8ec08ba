"""The commands and their flags."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from engine.settings import CHOICES, MAX_K
from engine.version import __version__


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high:,}")
        return int(text)

    return number


def _add_layout(command: ArgumentParser) -> None:
    command.add_argument("--layout", choices=("ud", "sr19", "typed"), help="what the columns mean (default: detected)")


def _add_file(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="CoNLL-U; may end in .gz, or be - for standard input")
    _add_layout(command)


def _add_backend(command: ArgumentParser) -> None:
    command.add_argument("--backend", choices=CHOICES["backend"], default="builtin", help="alto needs ALTO_JAR")


def _add_settings(command: ArgumentParser) -> None:
    _add_file(command)
    add = command.add_argument
    add("--model", default="en", metavar="NAME_OR_PATH", help="a bundled model or a model file (default: en)")
    add("--order", choices=CHOICES["order"], default="maxent", help="the ordering model (default: maxent)")
    add("--inflect", choices=CHOICES["inflect"], default="full", help="where forms come from (default: full)")
    add("--no-hints", action="store_true", help="ignore the order hints of conjuncts, names and punctuation")
    _add_backend(command)
    add("--lm", metavar="NAME_OR_FOLDER", help="rescore with a causal language model; needs the lm extra")
    add = command.add_argument_group("for --order irtg").add_argument
    add("--tags", choices=CHOICES["tags"], default="xpos", help="the tags in rules (default: xpos)")
    add("--normalize", choices=CHOICES["normalize"], default="corpus", help="what counts are divided by")
    add("--adapt", action="store_true", help="add one to the counts of the rules that match the input")
    add("--all-derivations", action="store_true", help="list derivations that give the same sentence too")


def _add_format(command: ArgumentParser, *others: str) -> None:
    command.add_argument("--format", choices=("text", *others, "json"), default="text", help="(default: text)")


def _add_k(command: ArgumentParser, default: int, what: str) -> None:
    command.add_argument(
        "-k", type=_between(1, MAX_K), default=default, metavar="N", help=f"{what} (default: {default})"
    )


def _add_sentence(command: ArgumentParser) -> None:
    command.add_argument("--sentence", type=_between(1, 10**9), default=1, metavar="N", help="counting from 1")


def _add_seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=_between(0, 2**32 - 1), default=0, metavar="N", help="(default: 0)")


def parser() -> ArgumentParser:
    """Build the parser of the whole command line."""
    top = ArgumentParser(prog="ordino", description="Turn unordered dependency trees into sentences, and see why.")
    top.add_argument("--version", action="version", version=f"ordino {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    command = add("app", "open the app in a browser")
    command.add_argument("--port", type=_between(1, 65535), metavar="N", help="(default: 8501)")
    command.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="(default: 127.0.0.1)")

    command = add("realize", "turn trees into sentences")
    _add_settings(command)
    _add_k(command, 1, "how many derivations to give for each tree")
    _add_format(command, "tokens", "sr19", "conllu")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")
    command.add_argument("--jobs", type=_between(1, 256), default=1, metavar="N", help="processes to use (default: 1)")

    command = add("grammar", "print a sentence grammar as .irtg text")
    _add_settings(command)
    _add_sentence(command)
    _add_k(command, 10, "for maxent and ngram, keep the rules of this many best sentences")

    command = add("explain", "say why the best order beats a rival")
    _add_settings(command)
    _add_sentence(command)
    command.add_argument("--versus", metavar='"WORDS"', help="the rival order (default: the runner-up)")
    _add_format(command)

    command = add("evaluate", "realize a file that has references, and score it")
    _add_settings(command)
    _add_format(command)

    command = add("score", "score output against references")
    command.add_argument("output", metavar="OUTPUT")
    command.add_argument("reference", metavar="REFERENCE")
    _add_format(command)

    command = add("scramble", "turn a UD file into the SR'19 layout")
    _add_file(command)
    _add_seed(command)
    command.add_argument("--keep-reference", action="store_true", help="keep forms and original_id, for training")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")

    command = add("parse", "parse with any .irtg grammar")
    command.add_argument("grammar", metavar="GRAMMAR")
    command.add_argument(
        "--input", action="extend", nargs="+", required=True, metavar="NAME=TEXT", help="an interpretation's input"
    )
    _add_k(command, 20, "how many derivations to list")
    _add_format(command)
    _add_backend(command)

    command = add("train", "train a model on a treebank")
    command.add_argument("train", nargs="+", metavar="TRAIN", help="UD or SR'19 training files")
    command.add_argument("--dev", metavar="FILE", help="sentences to tune on (default: a part of TRAIN)")
    command.add_argument("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    command.add_argument("--card", metavar="FILE", help="JSON with name, language, source, licence, contributors")
    command.add_argument("--no-sentences", action="store_true", help="leave the training sentences out of the model")
    command.add_argument("--position", action="store_true", help="give the inflector each word's position")
    _add_seed(command)
    _add_layout(command)

    command = add("models", "list the bundled models, with their cards")
    command.add_argument("--model", metavar="NAME_OR_PATH", help="show this model alone")
    _add_format(command)
    return top
