"""`ordino judge`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from engine.cli.arguments import add_format, add_model
from engine.cli.common import notify
from engine.cli.text import text_model
from engine.files import name_of, naming, writing
from engine.judgement.report import Rated, result_table, tally
from engine.judgement.table import read_pairs
from engine.judgement.verdict import Judgement, judge_row, sample_of
from engine.render.escaping import spreadsheet


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("pairs", metavar="PAIRS", help="a CSV, TSV or .xlsx table with the columns a and b")
    add_model(command)
    add_format(command, "csv")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")


def _totals(judgements: Sequence[Judgement]) -> Iterator[str]:
    yield tally(judgements)
    rated = Rated.of(judgements)
    if correlation := rated.correlation:
        yield f"Log odds against the difference in ratings: {correlation}."
        yield "Model and ratings disagree most on:"
        for each in map(judgements.__getitem__, rated.most_at_odds()):
            figures = f"log odds {each.log_odds:+.2f}, ratings {each.row.rating_difference:+.2f}"
            yield f"  line {each.row.line} ({figures}): {each.a} | {each.b}"


def run(args: Namespace) -> int:
    name = name_of(args.pairs)
    with naming(args.pairs):
        rows = read_pairs(args.pairs)
    model = text_model(sample_of(rows), args.model, name)
    judgements = []
    with writing(args.output, [args.pairs, args.model]) as output:
        for row in tqdm(rows, unit=" pairs", delay=2, leave=False, disable=output.isatty() or None):
            each = judge_row(row, model)
            if problem := each.reason or row.remark:
                notify(f"{name}: line {row.line}: {problem}")
            if args.format == "json":
                output.write(json.dumps(each.to_json(), ensure_ascii=False) + "\n")
            elif args.format == "text":
                output.write(f"{each}\n\n")
            judgements.append(each)
        if args.format == "csv":
            output.write(spreadsheet(*result_table(judgements)).decode("utf-8" if args.output else "utf-8-sig"))
        for line in _totals(judgements):
            if args.format == "text":
                output.write(line + "\n")
            else:
                notify(line)
    unjudged = sum(each.log_odds is None for each in judgements)
    return 0 if not unjudged else 1 if unjudged < len(judgements) else 2
