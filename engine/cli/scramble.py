"""`ordino scramble`"""

from argparse import ArgumentParser, Namespace

from engine.cli.arguments import add_file, add_seed
from engine.cli.common import Input, notify
from engine.files import writing
from engine.ud.reading import LAYOUT_SAMPLE
from engine.ud.scrambling import scramble
from engine.ud.sentence import Refusal
from engine.ud.writing import format_refusal


def add_arguments(command: ArgumentParser) -> None:
    add_file(command)
    add_seed(command)
    command.add_argument("--keep-reference", action="store_true", help="keep forms and original_id, for training")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")


def run(args: Namespace) -> int:
    source = Input(args.file, args.layout)
    recognizable = False
    with writing(args.output, [args.file]) as output:
        for item in source:
            if isinstance(item, Refusal):
                output.write(format_refusal(item))
                continue
            output.write(scramble(item, args.seed, keep_reference=args.keep_reference))
            if item.number <= LAYOUT_SAMPLE:
                recognizable |= any(word.hint for word in item.tree.words) or bool(
                    args.keep_reference and item.reference
                )
        source.require_some()
    if not recognizable:
        notify("the output opens without any lin or original_id to show its layout, so read it with --layout sr19")
    return source.status
