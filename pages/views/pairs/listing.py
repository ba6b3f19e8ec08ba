"""An uploaded list: its rows beside the verdict on one of them, and its ratings."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from engine.jobs.pairs import MAX_PAIRS
from engine.judgement.report import result_table, tally
from engine.judgement.verdict import Judgement
from engine.render import numbers
from engine.render.escaping import spreadsheet
from pages.state.binding import clicked
from pages.views.pairs import ratings, verdict
from pages.views.pairs.state import SAMPLE_LIST, PairList, PairsState
from pages.widgets import display
from pages.widgets.display import element
from pages.widgets.figure import figure
from pages.widgets.tabs import open_tab
from pages.widgets.uploader import uploader

_PAGE = 10
_TABS = {"pairs": "Pairs", "ratings": "Ratings"}


def show(state: PairsState) -> None:
    """The uploader, and then the progress or the results."""
    names = [state.upload[0]] if state.upload else []
    uploader("A table of pairs", "pairs_upload", names, state.take, label_visibility="collapsed")
    if state.problem:
        display.error(state.problem, "This list cannot be judged:")
    if not (listed := state.listed):
        _introduction(state)
        return
    listed.update(patience=0.5)
    if listed.running:
        _progress(listed)
        return
    if listed.job.error:
        display.error(listed.job.error)
    if listed.judgements:
        _summary(listed, names[0])
        with open_tab("pairs_tab", _TABS, state):
            if state.tab == "pairs":
                _pairs(state, listed)
            else:
                ratings.show(listed.judgements, state.open)


def _introduction(state: PairsState) -> None:
    display.caption(
        f"Give a table of up to {MAX_PAIRS:,} pairs, as CSV, TSV or .xlsx. Name its two columns of sentences a and b. "
        "If people have rated the sentences, add the columns rating_a and rating_b. Any other columns are kept."
    )
    sample = partial(state.take, [("A sample list with made-up ratings", SAMPLE_LIST.read_bytes())])
    st.button("Try a sample list", icon=":material/play_arrow:", **clicked("pairs_sample", sample))


@st.fragment(run_every=1)
def _progress(listed: PairList) -> None:
    listed.update()
    done, total = len(listed.judgements), len(listed.rows)
    with st.container(key="pairs_progress", horizontal=True, vertical_alignment="center"):
        waiting = "Waiting for other visitors' lists to finish…"
        st.progress(done / total, waiting if listed.job.waiting else f"Judging: {done:,} of {total:,} pairs done")
        st.button("Cancel", help="What is done is kept.", **clicked("pairs_cancel", listed.job.cancel))
    if not listed.running:
        st.rerun()


def _summary(listed: PairList, name: str) -> None:
    judgements = list(listed.judgements)
    with st.container(key="pairs_summary", horizontal=True, vertical_alignment="center"):
        display.show(element("span", tally(judgements), css="tally"))
        st.download_button(
            "Download CSV",
            lambda: spreadsheet(*result_table(judgements)),
            f"{PurePath(name).stem}-judged.csv",
            key="pairs_download",
            on_click="ignore",
        )
    left = len(listed.rows) - len(judgements)
    problems = [f"line {each.row.line}: {cause}" for each in judgements if (cause := each.reason or each.row.remark)]
    display.notices([f"The last {left:,} pairs were not judged.", *problems] if left else problems, "warning")


def _pairs(state: PairsState, listed: PairList) -> None:
    judgements, place = listed.judgements, state.opened
    left, right = st.columns([5, 6], gap="medium")
    with left:
        start = place - place % _PAGE
        shown = range(start, min(start + _PAGE, len(judgements)))
        rows = [_row(judgements[at]) for at in shown]
        table = display.table(["Line", "Sentences", "Log odds", "Chief factor"], rows, [2], shown, place)
        figure(table, "pairs_rows", lambda pick: state.open(int(pick)) if pick.isdecimal() else None)
        if len(judgements) > _PAGE:
            with st.container(horizontal=True):
                for label, target in (("Earlier rows", start - _PAGE), ("Later rows", start + _PAGE)):
                    _step(state, label, target, len(judgements))
    with right:
        with st.container(key="pairs_steps", horizontal=True, vertical_alignment="center"):
            display.heading(f"Pair {place + 1:,} of {len(judgements):,}")
            _step(state, "Previous", place - 1, len(judgements))
            _step(state, "Next", place + 1, len(judgements))
        judgement = judgements[place]
        verdict.show(judgement, listed.model_name)
        if cells := [
            display.join([name, ": ", display.words(cell)]) for name, cell in judgement.row.columns.items() if cell
        ]:
            display.caption(display.join(cells, " · "))
        undo = state.correct_opened if listed.corrections.get(place) else None
        verdict.tree(judgement, listed.model_name, state.correct_opened, undo)


def _step(state: PairsState, label: str, target: int, total: int) -> None:
    key = f"pairs_{label.split()[0].lower()}"
    st.button(label, disabled=not 0 <= target < total, **clicked(key, partial(state.open, target)))


def _row(judgement: Judgement) -> list[object]:
    odds = "" if judgement.log_odds is None else numbers.signed(judgement.log_odds)
    factor = judgement.factor or ("no verdict" if judgement.reason else "tie")
    return [judgement.row.line, ratings.sentences(judgement), odds, factor]
