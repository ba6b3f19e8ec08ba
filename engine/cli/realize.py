"""`ordino realize`"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

from engine.cli.arguments import add_format, add_k, add_settings, add_trees_or_text, between
from engine.cli.common import notify, settings_of
from engine.cli.text import trees_or_text
from engine.files import writing
from engine.models import Model
from engine.processes.pool import map_in_children
from engine.realization import Realization, batches, realize_all, refusal_json, to_conllu
from engine.render.numbers import weight
from engine.settings import Settings
from engine.ud.sentence import Notice, Refusal, Sentence
from engine.ud.writing import format_header, format_refusal, format_sr19, with_unique_ids

_BATCH = 500

Written = tuple[str, list[Notice]]
"""A sentence's output, and the notices about it."""


@dataclass(frozen=True)
class _Writer:
    """All that a worker needs to turn sentences into output."""

    model: Model
    settings: Settings
    k: int
    format: str
    columns: Sequence[str]
    enhanced: bool

    def __call__(self, batch: Iterable[Sentence | Refusal]) -> list[Written]:
        written: list[Written] = []
        brief = self.k == 1 and self.format != "json"
        for result in realize_all(batch, self.model, self.settings, self.k, brief=brief):
            if isinstance(result, Refusal):
                written.append((self._refused(result), []))
                continue
            notices = [Notice(f"sentence {result.sentence.number}: {notice}") for notice in result.notices]
            written.append((self._realized(result, notices), notices))
        return written

    def _refused(self, refusal: Refusal) -> str:
        if self.format == "json":
            return json.dumps(refusal_json(refusal), ensure_ascii=False) + "\n"
        if self.format == "conllu":
            return format_refusal(refusal, self.columns, self.enhanced)
        return format_sr19(_sr19_number(refusal), ()) if self.format == "sr19" else "\n"

    def _realized(self, result: Realization, notices: list[Notice]) -> str:
        if self.format == "json":
            return json.dumps(result.to_json(), ensure_ascii=False) + "\n"
        if self.format == "conllu":
            return to_conllu(result, self.columns, notices)
        if self.format == "sr19":
            notices += [Notice("SR'19's format has room for the best order alone")] if self.k > 1 else []
            return format_sr19(_sr19_number(result.sentence), result.best.surface.tokens)
        lines = []
        for each in result.candidates:
            text = each.text if self.format == "text" else " ".join(token.text for token in each.surface.tokens)
            rank = f"{each.rank}=" if each.tied else each.rank
            lines.append(text if self.k == 1 else f"{rank}\t{weight(each.log_weight)}\t{text}")
        return "\n".join(lines) + ("\n" if self.k == 1 else "\n\n")


def _sr19_number(item: Sentence | Refusal) -> int | str:
    """Its place, unless its ID is a number: `ordino score` would take the one for the other."""
    return item.sent_id if item.sent_id.isdecimal() else item.number


def _counted(results: Iterator[list[Written]]) -> Iterator[list[Written]]:
    """Show progress from the second batch on. tqdm takes as long to import as a short file takes to realize."""
    done = 0
    for written in islice(results, 1):
        yield written
        done = len(written)
    for written in islice(results, 1):
        from tqdm import tqdm

        with tqdm(unit=" sentences", initial=done, delay=2, leave=False) as bar:
            for each in chain([written], results):
                yield each
                bar.update(len(each))


def add_arguments(command: ArgumentParser) -> None:
    add_trees_or_text(command)
    add_settings(command)
    add_k(command, 1, "how many derivations to give for each tree")
    add_format(command, "tokens", "sr19", "conllu")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")
    command.add_argument("--jobs", type=between(1, 256), default=1, metavar="N", help="processes to use (default: 1)")


def run(args: Namespace) -> int:
    source, model = trees_or_text(args)
    writer = _Writer(model, settings_of(args), args.k, args.format, source.columns, source.enhanced)
    items = source.for_orders(args.k)
    if args.format == "conllu":
        items = with_unique_ids(items, Counter())
    work = batches(items, max(1, _BATCH // args.k))
    tell = lru_cache(maxsize=_BATCH)(notify)  # what holds for the whole file is said once
    with writing(args.output, [args.file, args.model, args.forms]) as output:
        if args.format == "conllu":
            output.write(format_header(writer.columns))
        with closing(map_in_children(writer, work, args.jobs)) as results:
            for written in _counted(results) if sys.stderr.isatty() and not output.isatty() else results:
                for text, notices in written:
                    output.write(text)
                    for notice in notices:
                        tell(notice)
                output.flush()
        source.require_some()
    return source.status
