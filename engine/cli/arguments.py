"""The flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from engine.settings import CHOICES, MAX_K


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high:,}")
        return int(text)

    return number


def add_layout(command: ArgumentParser) -> None:
    command.add_argument("--layout", choices=("ud", "sr19", "typed"), help="what the columns mean (default: detected)")


def add_file(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="CoNLL-U; may end in .gz, or be - for standard input")
    add_layout(command)


def add_file_or_text(command: ArgumentParser, content: str, required: bool = True) -> None:
    add = command.add_mutually_exclusive_group(required=required).add_argument
    add("file", nargs="?", metavar="FILE", help=f"{content}; may end in .gz, or be - for standard input")
    add("--text", metavar="TEXT", help="plain text to parse, in place of FILE")


def add_trees_or_text(command: ArgumentParser) -> None:
    add_file_or_text(command, "CoNLL-U")
    add_layout(command)


def add_backend(command: ArgumentParser) -> None:
    command.add_argument("--backend", choices=CHOICES["backend"], default="builtin", help="alto needs ALTO_JAR")


def add_model(command: ArgumentParser) -> None:
    command.add_argument(
        "--model", metavar="NAME_OR_PATH", help="a bundled model or a model file (default: the one that fits)"
    )


def add_forms(command: ArgumentParser) -> None:
    command.add_argument("--forms", metavar="TABLE", help="your own forms: lemma, form and features on each line")


def add_settings(command: ArgumentParser) -> None:
    add_model(command)
    add = command.add_argument
    add(
        "--order",
        choices=CHOICES["order"],
        default=CHOICES["order"][0],
        help="the ordering model (default: %(default)s)",
    )
    add("--inflect", choices=CHOICES["inflect"], default="full", help="where forms come from (default: full)")
    add_forms(command)
    add("--no-hints", action="store_true", help="ignore the order hints of conjuncts, names and punctuation")
    add_backend(command)
    add("--lm", metavar="NAME_OR_FOLDER", help="rescore with a causal language model; needs the lm extra")
    add = command.add_argument_group("for --order irtg").add_argument
    add("--tags", choices=CHOICES["tags"], default="xpos", help="the tags in rules (default: xpos)")
    add("--normalize", choices=CHOICES["normalize"], default="corpus", help="what counts are divided by")
    add("--adapt", action="store_true", help="add one to the counts of the rules that match the input")
    add("--all-derivations", action="store_true", help="list derivations that give the same sentence too")


def add_format(command: ArgumentParser, *others: str) -> None:
    command.add_argument("--format", choices=("text", *others, "json"), default="text", help="(default: text)")


def add_k(command: ArgumentParser, default: int, what: str) -> None:
    command.add_argument(
        "-k", type=between(1, MAX_K), default=default, metavar="N", help=f"{what} (default: {default})"
    )


def add_sentence(command: ArgumentParser) -> None:
    command.add_argument("--sentence", type=between(1, 10**9), default=1, metavar="N", help="counting from 1")


def add_seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=between(0, 2**32 - 1), default=0, metavar="N", help="(default: 0)")
