"""Markdown tables, and their places in a page of the docs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yield a table's lines as its rows come. All columns but the first hold figures."""
    for lines in ([header, ["---", *["---:"] * (len(header) - 1)]], rows):
        for line in lines:
            yield "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line) + " |"


def rewrite(page: Path, name: str, lines: Iterable[str]) -> None:
    """Print a table, and put it in place of the one after the comment `<!-- name -->`."""
    text = f"<!-- {name} -->\n"
    for line in lines:
        print(line, flush=True)
        text += line + "\n"
    rewritten, places = re.subn(rf"<!-- {name} -->\n(\|.*\n)*", lambda _: text, page.read_text(encoding="utf-8"))
    if places != 1:
        raise LookupError(f"{page} must have one place for the table {name}")
    page.write_text(rewritten, encoding="utf-8")
