"""`ordino realize`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass

from tqdm import tqdm

from engine.cli.arguments import add_format, add_k, add_settings, between
from engine.cli.common import Input, notify, settings_of
from engine.files import writing
from engine.models import Model
from engine.processes.pool import map_in_children
from engine.realization import Realization, batches, realize_all, refusal_json
from engine.render.numbers import weight
from engine.settings import Settings
from engine.ud.sentence import Refusal, Sentence
from engine.ud.writing import format_header, format_realized, format_refusal, format_sr19

_BATCH = 250

Written = tuple[str, list[str]]
"""A sentence's output, and the notices about it."""


@dataclass(frozen=True)
class _Job:
    """All that a worker needs to turn sentences into output."""

    model: Model
    settings: Settings
    k: int
    format: str
    columns: Sequence[str]

    def __call__(self, batch: Iterable[Sentence | Refusal]) -> list[Written]:
        return [
            (self._refused(result), []) if isinstance(result, Refusal) else (self._realized(result), _notices(result))
            for result in realize_all(batch, self.model, self.settings, self.k)
        ]

    def _refused(self, refusal: Refusal) -> str:
        if self.format == "json":
            return json.dumps(refusal_json(refusal), ensure_ascii=False) + "\n"
        if self.format == "conllu":
            return format_refusal(refusal, self.columns)
        return format_sr19(refusal.number, ()) if self.format == "sr19" else "\n"

    def _realized(self, result: Realization) -> str:
        surface = result.best.surface
        if self.format == "json":
            return json.dumps(result.to_json(), ensure_ascii=False) + "\n"
        if self.format == "sr19":
            return format_sr19(result.sentence.number, surface.tokens)
        if self.format == "conllu":
            forms, comments = [form.text for form in surface.forms], [f"realized_by = {result.signature}"]
            return format_realized(result.sentence, result.best.order, forms, surface.tokens, comments, self.columns)
        lines = []
        for each in result.candidates:
            text = each.text if self.format == "text" else " ".join(token.text for token in each.surface.tokens)
            lines.append(text if self.k == 1 else f"{each.rank}{'=' * each.tied}\t{weight(each.log_weight)}\t{text}")
        return "\n".join(lines) + ("\n" if self.k == 1 else "\n\n")


def _notices(result: Realization) -> list[str]:
    return [f"sentence {result.sentence.number}: {notice}" for notice in result.notices]


def add_arguments(command: ArgumentParser) -> None:
    add_settings(command)
    add_k(command, 1, "how many derivations to give for each tree")
    add_format(command, "tokens", "sr19", "conllu")
    command.add_argument("-o", "--output", metavar="OUT", help="write to this file")
    command.add_argument("--jobs", type=between(1, 256), default=1, metavar="N", help="processes to use (default: 1)")


def run(args: Namespace) -> int:
    source = Input(args.file, args.layout)
    model = source.model(args.model)
    job = _Job(model, settings_of(args), args.k, args.format, source.reading.columns)
    work = batches(source, max(1, _BATCH // args.k))
    with writing(args.output, [args.file, args.model]) as output:
        if args.format == "conllu":
            output.write(format_header(job.columns))
        bar = tqdm(unit=" sentences", delay=2, leave=False, disable=output.isatty() or None)
        with bar, closing(map_in_children(job, work, args.jobs)) as results:
            for written in results:
                for text, notices in written:
                    output.write(text)
                    for notice in notices:
                        notify(notice)
                output.flush()
                bar.update(len(written))
        source.require_some()
    return source.status
