"""The tab Profile: for each relation, the share of its cases before the head, in several models side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd
import streamlit as st

from engine.explanation.placement import census_of
from engine.explanation.terms import THIN, cases_of, share_met
from engine.ordering.model import Evidence
from engine.render.escaping import spreadsheet
from pages.state.visit import current, workspace
from pages.views.grammar.state import GrammarState
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import element
from pages.widgets.glossary import HELP

_CONTRASTS = ("fr", "ja")
"""Shown at first, beside the model in hand."""
_MOST_MODELS = 6
_LANE = 9
_COLUMNS = ("model", "relation", "before", "after", "share before")

Profiles = Mapping[str, Mapping[str, Evidence]]


def show(chosen: GrammarState) -> None:
    """Draw the chart, and beneath it the counts."""
    names = list(current().models)
    wanted = dict.fromkeys([workspace().model_name, *_CONTRASTS]) if chosen.compared is None else chosen.compared
    compared = [name for name in wanted if name in names][:_MOST_MODELS]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {name: current().models.label(name) for name in names}
        widget = chosen.widget("compared", compared)
        st.multiselect(
            "Models", names, format_func=labels.__getitem__, help=HELP["profile"], max_selections=_MOST_MODELS, **widget
        )
        profiles = {name: census_of(current().models[name]).profile for name in compared}
        rows = [
            (name, relation, sides.count, sides.against, share_met(sides))
            for name, profile in profiles.items()
            for relation, sides in profile.items()
        ]
        table = spreadsheet(_COLUMNS, rows)
        st.download_button(
            "Download", table, "ordino-profile.csv", key="download_profile", on_click="ignore", disabled=not rows
        )
    if not (relations := _relations(profiles)):
        display.caption("Choose a model or more to compare.")
        return
    with st.container(key="profile"):
        frame = pd.DataFrame(rows, columns=list(_COLUMNS))
        st.altair_chart(_chart(frame[frame["before"] + frame["after"] >= THIN], relations, compared))
        display.caption(f"A relation with fewer than {THIN} cases is left out. Larger marks rest on more cases.")
        _counts(profiles, relations)


def _relations(profiles: Profiles) -> list[str]:
    """Those with enough cases in some model, from the most often before their heads to the most often after."""
    shares: dict[str, float] = {}
    models: Counter[str] = Counter()
    for profile in profiles.values():
        for relation, sides in profile.items():
            if cases_of(sides) >= THIN:
                shares[relation] = shares.get(relation, 0) + share_met(sides)
                models[relation] += 1
    return sorted(shares, key=lambda relation: -shares[relation] / models[relation])


def _chart(frame: pd.DataFrame, relations: Sequence[str], models: Sequence[str]) -> alt.Chart:
    """Each model has a lane of its own in a relation's row, so that no mark hides another."""
    axis = alt.Axis(format="%", orient="top", tickCount=5)
    rows = alt.Axis(grid=True, tickBand="extent", labelOverlap=False, labelFontSize=13)
    base = alt.Chart(frame.assign(cases=frame["before"] + frame["after"])).encode(
        y=alt.Y("relation:N", sort=list(relations), title=None, axis=rows, scale=alt.Scale(paddingInner=0.25))
    )
    named, legend = alt.Scale(domain=list(models)), alt.Legend(orient="top", title=None)
    marks: alt.Chart = base.mark_point(filled=True, opacity=1).encode(
        yOffset=alt.YOffset("model:N", scale=named),
        x=alt.X("share before:Q", title="Share before the head", axis=axis, scale=alt.Scale(domain=[0, 1], padding=10)),
        color=alt.Color("model:N", scale=named, legend=legend),
        shape=alt.Shape("model:N", scale=named, legend=legend),
        size=alt.Size("cases:Q", scale=alt.Scale(type="log", range=[35, 80]), legend=None),
        tooltip=[*_COLUMNS[:4], alt.Tooltip("share before:Q", format=".1%")],
    )
    return marks.properties(height=len(relations) * (len(models) * _LANE + 12) + 110)


def _counts(profiles: Profiles, relations: Sequence[str]) -> None:
    counts = Counts()
    rows = [
        [
            relation,
            *(
                counts.chip(own[relation], current().models[name]) if relation in own else ""
                for name, own in profiles.items()
            ),
        ]
        for relation in relations
    ]
    header = [display.term("profile", "Before the head"), *(element("bdi", name) for name in profiles)]
    counts.show(display.table(header, rows, range(1, len(header))), "profile_table")
