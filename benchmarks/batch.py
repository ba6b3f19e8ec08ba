"""How long the Batch page takes over 1,000 untidy sentences, from the upload until the results are in the browser.

    python -m benchmarks.batch [--treebank en]

Its first 1,000 test sentences get a byte order mark, CRLF line ends and three broken trees. The server is our own, on
loopback, and has loaded no model for them yet; only the compiled search is cached on disk, as after any first use. The
exit status is 1 if the target is missed.
"""

import re
import sys
from argparse import ArgumentParser
from time import monotonic

from playwright.sync_api import expect

from benchmarks.data import treebank_file
from benchmarks.process import Report
from engine import Tree, Word, realize
from engine.ud.reading.lines import read_lines
from tests.browser.files import go_to, untidy, upload
from tests.browser.harness import browsing, serving, settle

SENTENCES = 1000
BROKEN = (3, 500, 999)
TARGET_SECONDS = 15
_PATIENCE_MS = 600_000


def _sentences() -> list[str]:
    parser = ArgumentParser(description="A thousand untidy sentences on the Batch page.")
    parser.add_argument("--treebank", default="en", help="whose test file to take (default: en)")
    path = treebank_file(parser.parse_args().treebank, "test")
    if not path.is_file():
        parser.error(f"there is no {path}; set ORDINO_TREEBANKS")
    sentences = "\n".join(read_lines(path)).strip().split("\n\n")[:SENTENCES]
    if len(sentences) < SENTENCES:
        parser.error(f"{path} has only {len(sentences)} sentences")
    return sentences


def main() -> int:
    sentences = _sentences()
    words, contractions = (len(re.findall(rf"(?m)^{id_}\t", "\n".join(sentences))) for id_ in (r"\d+", r"\d+-\d+"))
    print(f"{SENTENCES:,} sentences, {words:,} words, {contractions:,} multiword tokens")
    realize(Tree([Word("sleep", "VERB"), Word("John", "PROPN", deprel="nsubj", head=0)]))

    report = Report()
    expect.set_options(timeout=_PATIENCE_MS)
    with serving() as server, browsing() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{server.url}/batch")
        settle(page)
        start = monotonic()
        upload(page, "batch_upload", "untidy.conllu", untidy(sentences, BROKEN))
        page.locator(".st-key-batch_rows tbody tr").first.wait_for(timeout=_PATIENCE_MS)
        seconds, counts = monotonic() - start, page.locator(".counts").inner_text()
        errors = page.locator(".message.error > div").count()
        report.under(f"{counts}, {errors} errors shown", seconds, TARGET_SECONDS, "s")
        page.locator(".tiles").wait_for(timeout=_PATIENCE_MS)
        print(f"the scores: {monotonic() - start:.1f} s")
        expect(page.locator(".st-key-batch_cancel")).to_have_count(0)
        print(f"the scores of all three ordering models: {monotonic() - start:.1f} s")
        go_to(page, "Models")
        go_to(page, "Batch")
        kept = page.locator(".counts").all_inner_texts() == [counts]
        print(f"the results {'survive' if kept else 'are lost in'} a change of page")
    right = (counts, errors) == (f"{SENTENCES - len(BROKEN)} realized, {len(BROKEN)} refused", len(BROKEN))
    return int(report.missed or not (right and kept))


if __name__ == "__main__":
    sys.exit(main())
