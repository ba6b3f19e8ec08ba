"""A batch as files. Each has every sentence in the order of the input, and a refused one keeps its place."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

import streamlit as st

from engine.jobs.batch import Outcome
from engine.render.escaping import spreadsheet
from engine.ud.sentence import Refusal, detokenize
from engine.ud.writing import format_header, format_sr19
from pages.views.batch.batch import Batch

_TABLE_HEADER = (
    *("file", "number", "sent_id", "line", "output", "original", "exact", "dist", "lead_log_odds", "surprise_log_odds"),
    *("misplaced", "crossing_arcs", "error", "notices", "signature"),
)


def _text(batch: Batch) -> bytes:
    return "".join(f"{outcome.text}\n" for outcome in batch.outcomes).encode()


def _sr19(batch: Batch) -> bytes:
    return "".join(format_sr19(number, outcome.tokens) for number, outcome in enumerate(batch.outcomes, 1)).encode()


def _conllu(batch: Batch) -> bytes:
    columns = list({name: None for report in batch.reports for name in report.columns})
    return (format_header(columns) + "".join(outcome.conllu for outcome in batch.outcomes)).encode()


def _json_lines(batch: Batch) -> bytes:
    return "".join(f"{outcome.json}\n" for outcome in batch.outcomes).encode()


def _table(batch: Batch) -> bytes:
    rows = (_table_row(outcome) | {"signature": batch.signatures.get(outcome.model)} for outcome in batch.outcomes)
    return spreadsheet(_TABLE_HEADER, ([row.get(name) for name in _TABLE_HEADER] for row in rows))


def _table_row(outcome: Outcome) -> dict[str, object]:
    source = outcome.source
    row: dict[str, object] = {"file": outcome.file, "number": source.number, "sent_id": source.sent_id}
    if isinstance(source, Refusal):
        return row | {"line": source.error.line, "error": source.error.message}
    row |= {"line": source.line, "output": outcome.text, "notices": "; ".join(map(str, source.notices))}
    row["lead_log_odds"] = outcome.lead
    if comparison := outcome.comparison:
        row |= {
            "original": detokenize(outcome.original),
            "exact": int(comparison.exact),
            "dist": outcome.dist,
            "surprise_log_odds": "no derivation" if outcome.surprise == inf else outcome.surprise,
            "misplaced": " ".join(comparison.wrong_side + comparison.wrong_rank),
            "crossing_arcs": int(comparison.crossing),
        }
    return row


class Download(NamedTuple):
    """One format. Its file's name is ours, never the visitor's."""

    label: str
    file_name: str
    mime: str
    write: Callable[[Batch], bytes]
    help: str


DOWNLOADS = {
    "text": Download("Text", "ordino.txt", "text/plain", _text, "One sentence to a line."),
    "sr19": Download("SR'19", "ordino-sr19.txt", "text/plain", _sr19, "Tokens, in the shared task's output format."),
    "conllu": Download("CoNLL-U", "ordino.conllu", "text/plain", _conllu, "The trees in their new order."),
    "json": Download("JSON lines", "ordino.jsonl", "application/jsonl", _json_lines, "Orders, forms, rules, weights."),
    "table": Download("Spreadsheet", "ordino.csv", "text/csv", _table, "Output, original and measures, as CSV."),
}


def buttons(batch: Batch) -> None:
    """One button for each format. A file is only made when it is asked for."""
    for name, download in DOWNLOADS.items():
        st.download_button(
            download.label,
            partial(download.write, batch),
            download.file_name,
            download.mime,
            key=f"batch_download_{name}",
            help=download.help,
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )
