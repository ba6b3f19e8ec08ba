"""`ordino scramble`"""

from argparse import ArgumentParser, Namespace

from engine.cli.arguments import add_file, add_seed
from engine.cli.common import Input
from engine.files import writing
from engine.ud.scrambling import layout_comment, scramble
from engine.ud.sentence import Refusal
from engine.ud.writing import format_refusal


def add_arguments(command: ArgumentParser) -> None:
    add_file(command)
    add_seed(command)
    command.add_argument("--keep-reference", action="store_true", help="keep forms and original_id, for training")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")


def run(args: Namespace) -> int:
    source = Input(args.file, args.layout)
    numbered = args.keep_reference and any(each.reference for each in source.sample)
    header = "" if numbered else layout_comment(source.sample)
    with writing(args.output, [args.file]) as output:
        for item in source:
            if isinstance(item, Refusal):
                output.write(format_refusal(item))
            else:
                output.write(header + scramble(item, args.seed, keep_reference=args.keep_reference))
                header = ""
        source.require_some()
    return source.status
