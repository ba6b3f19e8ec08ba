"""`ordino annotate`"""

from argparse import ArgumentParser, Namespace
from itertools import chain

from engine import files
from engine.cli.arguments import add_file_or_text, add_model
from engine.cli.common import Items
from engine.cli.text import TEXT, text_model
from engine.errors import InputError
from engine.models.text import SAMPLE, ParsedSentence, is_word_line, parse_lines, split_lines
from engine.ud.sentence import Refusal
from engine.ud.writing import format_refusal


def add_arguments(command: ArgumentParser) -> None:
    add_file_or_text(command, "plain text", required=False)
    add_model(command)
    command.add_argument("--lines", action="store_true", help="take each line for one sentence")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")


def run(args: Namespace) -> int:
    path = args.file or "-"
    lines = files.read_lines(path) if args.text is None else split_lines(args.text)
    name = files.name_of(path) if args.text is None else TEXT
    with files.naming(name):
        opening, size = [], 0
        for line in lines:
            opening.append(line)
            if (size := size + len(line)) >= SAMPLE:
                break
        if any(map(is_word_line, opening)):
            raise InputError("this is CoNLL-U already; `ordino realize` reads it")
    model = text_model(" ".join(opening), args.model, name)
    with files.naming(name):
        source = Items(name, parse_lines(chain(opening, lines), model, args.lines))
    with files.naming(name), files.writing(args.output, [args.file, args.model]) as output:
        for each in source:
            if isinstance(each, ParsedSentence):
                output.write(each.conllu())
            elif isinstance(each, Refusal):
                output.write(format_refusal(each))
        if not source.accepted:
            raise InputError("no sentence could be parsed" if source.refused else "there is no text")
    return source.status
