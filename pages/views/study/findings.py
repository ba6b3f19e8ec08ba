"""What a study finds: the count of each order, the effects, the shares, and the files for a paper."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from engine.errors import ModelError
from engine.models import Model
from engine.render import study as reports
from engine.render.study_figures import ROLES, effects_plot, shares_plot
from engine.study.results import LEMMAS, LENGTH_DIFFERENCE, Share, Study, level_wording
from engine.study.sketch.claims import percent
from pages.state.binding import bound
from pages.state.visit import current
from pages.views.study.opened import Opened
from pages.views.study.state import MOST_TREEBANKS, StudyState
from pages.widgets import display
from pages.widgets.cases import CaseLinks, Listing, open_cases
from pages.widgets.display import element
from pages.widgets.figure import figure

_CSV_HELP = "One row for each token, with its predictors and the model's probability. R reads it with read.csv."


def show(state: StudyState, opened: Sequence[Opened]) -> None:
    with st.spinner("Counting…"):
        studies = [_study(state, each) for each in opened]
        _summary(studies)
    if any(map(len, studies)):
        effects, shares = st.container(key="study_panels").columns(2, gap="medium", border=True)
        with effects:
            _effects(state, studies)
        with shares:
            _shares(state, studies)
        models = [each.model for each in opened]
        rows = partial(_csv, studies, models, list(current().models.own.values()))
        with st.container(horizontal=True, vertical_alignment="center"):
            _download("All tokens as CSV", rows, "ordino-study.csv", type="primary", help=_CSV_HELP)
            display.caption("A token is one place where the treebank chooses between the two orders.")
    display.caption(" ".join(each.credit for each in opened))


def _study(state: StudyState, opened: Opened) -> Study:
    asked = opened.name, opened.treebank, state.alternation, tuple(state.predictors)
    return current().remember("study", asked, lambda: Study(*asked), size=MOST_TREEBANKS)


def _listing(study: Study, share: Share, title: str) -> Listing:
    first, second = study.alternation.names
    return Listing(f"{study.name}: {title}", {f"{first} first": share.precedes, f"{second} first": share.follows})


def _summary(studies: Sequence[Study]) -> None:
    links, lines = CaseLinks(), []
    for study, role in zip(studies, ROLES, strict=False):
        (first, second), share = study.alternation.names, study.overall
        listing = _listing(study, share, str(study.alternation))
        counts = [
            links.link(listing, f"{len(share.precedes):,}"),
            f" of {len(study):,} tokens ({percent(share.share)}), and after it in ",
            links.link(listing, f"{len(share.follows):,}", side=1),
        ]
        answer = [f"{first} comes before {second} in ", *counts] if len(study) else ["there are no tokens"]
        name = element("bdi", study.name, css=f"is-{role}" if len(studies) > 1 else "")
        lines.append(element("div", element("strong", name, ": "), *answer, ".", css="study-answer"))
    links.show(display.join(lines), "study_summary")
    notes = [f"{study.name}: {note}" if len(studies) > 1 else note for study in studies for note in study.notes]
    display.notices(notes, "warning")


def _download(label: str, data: str | Callable[[], str], name: str, **options: Any) -> None:
    st.download_button(label, data, name, key=name, on_click="ignore", icon=":material/download:", **options)


def _effects(state: StudyState, studies: Sequence[Study]) -> None:
    display.heading("What decides the order")
    if not any(study.regression.effects for study in studies):
        display.caption("There is no regression, for the reason above.")
        return
    display.caption(
        "The further a dot is from 0, the more that predictor favours one order when the others stay the same (a "
        "logistic regression). A hollow dot may be chance. Click a line to see the counts behind it."
    )
    figure(plot := effects_plot(studies), "study_effects", partial(setattr, state, "by"))
    if left_out := [
        f"{each.name}: {each.left_out}" if len(studies) > 1 else each.left_out for each in studies if each.left_out
    ]:
        lines = (element("div", each) for each in left_out)
        display.caption(element("details", element("summary", "Predictors that were left out"), *lines))
    with st.container(horizontal=True):
        _download("Plot as SVG", plot, "ordino-effects.svg")
        _download("Table as LaTeX", reports.latex_table(studies), "ordino-effects.tex")


def _breakdowns(studies: Sequence[Study]) -> list[str]:
    varying = [name for name in studies[0].values if any(len(set(each.values[name].tolist())) > 1 for each in studies)]
    difference = [LENGTH_DIFFERENCE] if "second_length" in varying else []
    lemmas = [name for name in LEMMAS if name != "second_lemma" or not studies[0].alternation.with_head]
    return list(dict.fromkeys(["first_length", *difference, *varying, *lemmas]))


def _shares(state: StudyState, studies: Sequence[Study]) -> None:
    alternation, options = studies[0].alternation, _breakdowns(studies)
    by = state.by if state.by in options else options[0]

    def picked(pick: str) -> None:
        number, _, level = pick.partition(":")
        for study in [each for at, each in enumerate(studies) if str(at) == number]:
            [share] = study.shares(by, [level])
            open_cases(_listing(study, share, f"{level_wording(by, alternation)}: {level}"), int(not share.precedes))

    with st.container(key="study_breakdown", horizontal=True, vertical_alignment="center"):
        display.heading("The counts, by")
        st.selectbox(
            "The counts, by",
            options,
            format_func=partial(level_wording, alternation=alternation),
            label_visibility="collapsed",
            width=320,
            **bound("study_by", by, partial(setattr, state, "by")),
        )
    display.caption("Click a bar to read its sentences.")
    figure(plot := shares_plot(studies, by), "study_shares", picked)
    _download("Plot as SVG", plot, "ordino-shares.svg")


def _csv(studies: Sequence[Study], models: Sequence[Model | None], own: Sequence[Model]) -> str:
    """This runs when the file is asked for, since a model takes a while over thousands of tokens."""
    tables = []
    for study, model in zip(studies, models, strict=True):
        with suppress(ModelError):
            model = model or study.fitting_model(own)
        tables.append(study.table(model))
    return reports.csv(tables)
