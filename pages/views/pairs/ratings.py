"""The model's log odds against people's ratings."""

from collections.abc import Callable, Sequence

import altair as alt
import pandas as pd
import streamlit as st

from engine.judgement.ratings import MIN_RATED
from engine.judgement.report import Rated
from engine.judgement.verdict import Judgement
from engine.render import numbers
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure

_LISTED = 6


def sentences(judgement: Judgement) -> Html:
    """The two sentences of a pair, one above the other, for a table."""
    return display.join(element("div", display.words(text[:200])) for text in (judgement.a, judgement.b))


def show(judgements: Sequence[Judgement], open_pair: Callable[[int], None]) -> None:
    """The plot, the correlation, and the pairs on which the two disagree most."""
    rated = Rated.of(judgements)
    if not rated.places:
        display.caption("To compare the model with people, give the list the columns rating_a and rating_b.")
        return
    left, right = st.columns([6, 5], gap="medium")
    with left:
        needed = f"A correlation needs at least {MIN_RATED} rated pairs, whose ratings and odds vary."
        display.show(element("strong", rated.correlation or needed, css="correlation"))
        display.caption("Each dot is a pair. At the upper right and the lower left, model and people agree.")
        st.altair_chart(_plot(judgements, rated), key="pairs_plot")
    with right:
        display.heading("Where they disagree most")
        places = rated.most_at_odds(_LISTED)
        rows = [
            [sentences(each), numbers.signed(each.log_odds or 0), numbers.signed(each.row.rating_difference or 0)]
            for each in map(judgements.__getitem__, places)
        ]
        table = display.table(["Sentences", "Log odds", "Ratings"], rows, [1, 2], places)
        figure(table, "pairs_disagreements", lambda pick: open_pair(int(pick)) if pick.isdecimal() else None)


def _plot(judgements: Sequence[Judgement], rated: Rated) -> alt.LayerChart:
    pairs = [judgements[place] for place in rated.places]
    columns = {"odds": rated.log_odds, "ratings": rated.differences}
    frame = pd.DataFrame(columns | {"a": [each.a for each in pairs], "b": [each.b for each in pairs]})
    dots = (
        alt.Chart(frame, height=380)
        .mark_circle(size=70, color=display.colour("head"))
        .encode(
            alt.X("odds", title="Log odds of a against b"),
            alt.Y("ratings", title="Rating of a less rating of b"),
            tooltip=["a", "b", alt.Tooltip("odds", format="+.2f"), alt.Tooltip("ratings", format="+.2f")],
        )
    )
    axis = alt.Chart().mark_rule(color=display.colour("muted"))
    return alt.LayerChart(layer=[axis.encode(x=alt.datum(0)), axis.encode(y=alt.datum(0)), dots])
