"""The sentences of a batch, each beside its original, to sort, filter and open."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, inf
from typing import Any

import streamlit as st

from engine.jobs.batch import Outcome
from engine.render.numbers import odds
from engine.ud.sentence import Refusal, Sentence
from pages.state.binding import bound, bound_field
from pages.state.inputs import Input
from pages.state.visit import workspace
from pages.state.workspace import Choice
from pages.views.batch.batch import Batch
from pages.views.batch.state import BatchState, Sort
from pages.views.why.state import open_in_why
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.sentences import marked

_PAGE_LENGTH = 25
_NAME_LENGTH = 16

SORTS: dict[Sort, Callable[[Outcome], float]] = {
    "File order": lambda outcome: 0,
    "Closest call": lambda outcome: inf if outcome.lead is None else outcome.lead,
    "Worst": lambda outcome: inf if outcome.dist is None else outcome.dist,
    "Most surprising": lambda outcome: inf if outcome.surprise is None else -outcome.surprise,
}
"""The last two need originals."""
_SORT_HELP = (
    f"**Closest call.** {HELP['lead']}\n\n**Worst.** Lowest DIST first. {HELP['DIST']}\n\n"
    f"**Most surprising.** {HELP['surprise']}"
)


def select(outcomes: Sequence[Outcome], sort: Sort, relation: str | None, only_different: bool) -> list[int]:
    """The places of the outcomes to list. With both filters, the relation must be among those misplaced."""

    def wanted(outcome: Outcome) -> bool:
        if only_different:
            found = outcome.comparison
            return bool(found and not found.exact and (not relation or relation in found.wrong_side + found.wrong_rank))
        return not relation or relation in outcome.relations

    places = [place for place, outcome in enumerate(outcomes) if wanted(outcome)]
    if sort == "Most surprising":  # an original may differ, by its crossing arcs or its forms, and yet be no surprise
        places.sort(key=lambda place: SORTS["Worst"](outcomes[place]))
    return sorted(places, key=lambda place: SORTS[sort](outcomes[place]))


def show(state: BatchState, batch: Batch) -> None:
    """Draw the controls and one page of sentences."""
    compared = any(outcome.comparison for outcome in batch.outcomes)
    places, page = _controls(state, batch, compared), state.page
    if not places:
        display.caption("No sentence passes these filters.")
        return
    several = len(batch.reports) > 1
    header = [
        "No.",
        "Output, and the original beneath where it differs" if compared else "Output",
        display.term("lead", "Lead"),
    ]
    header += [display.term("surprise", "Surprise"), display.term("DIST")] if compared else []
    rows = [
        _row(place, batch.outcomes[place], compared, several)
        for place in places[(page - 1) * _PAGE_LENGTH : page * _PAGE_LENGTH]
    ]
    cells = [element("th", name, css="number" if at > 1 else "") for at, name in enumerate([*header, ""])]
    table = element("table", element("thead", element("tr", *cells)), element("tbody", *rows), css="plain")
    figure(element("div", table, css="ordino"), "batch_rows", on_pick=partial(_pick, state))
    picked, state.picked = state.picked, None
    if picked is not None and picked in places:
        _open(batch, places, picked)


def _controls(state: BatchState, batch: Batch, compared: bool) -> list[int]:
    def listing(name: str) -> dict[str, Any]:
        return bound(f"batch_{name}", getattr(state, name), partial(state.list_by, name))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        sorts = list(SORTS)[: None if compared else 2]
        st.segmented_control("Sort by", sorts, required=True, help=_SORT_HELP, **listing("sort"))
        st.selectbox(
            "Relation",
            sorted(batch.relations),
            index=None,
            placeholder="Any",
            help="Sentences that have this relation; with “Only differences”, those in which it is misplaced.",
            width=160,
            **listing("relation"),
        )
        if compared:
            st.toggle("Only differences", **listing("only_different"))
        places = select(batch.outcomes, state.sort, state.relation, state.only_different)
        st.space("stretch")
        if len(places) < len(batch.outcomes):
            st.caption(f"{len(places):,} of {len(batch.outcomes):,}", width="content")
        pages = ceil(len(places) / _PAGE_LENGTH)
        state.page = max(1, min(state.page, pages))
        if pages > 1:
            st.pagination(pages, **bound_field("batch_page", state, "page"))
    return places


def _pick(state: BatchState, value: str) -> None:
    state.picked = int(value) if value.isdecimal() and len(value) < 10 else None


def _open(batch: Batch, places: Sequence[int], picked: int) -> None:
    """The rows go along as they are listed, so that *Next* steps through them."""
    listed, outcome = [batch.outcomes[place] for place in places], batch.outcomes[picked]
    if isinstance(sentence := outcome.source, Sentence):
        name = outcome.file if len(batch.reports) == 1 else f"{len(batch.reports):,} files"
        models = [batch.names.get(each.model, "en") for each in listed]
        rows = Input(name, [each.source for each in listed], places.index(picked), models=models)
        workspace().open("batch", rows, Choice(batch.names[outcome.model], batch.settings))
        differs = outcome.comparison and outcome.comparison.output_lemmas != outcome.comparison.original_lemmas
        original = sentence.reference.order if sentence.reference and differs else ()
        open_in_why([sentence.ids[word] for word in original])


def _row(place: int, outcome: Outcome, compared: bool, several_files: bool) -> Html:
    source = outcome.source
    names = [outcome.file] if several_files else []
    names += [source.sent_id] if source.sent_id != str(source.number) else []
    number = element(
        "td", f"{source.number:,}", *(element("bdi", _tail(name), title=name) for name in names), css="place"
    )
    if isinstance(source, Refusal):
        cause = element("td", display.badge("refused", "against"), " ", source.error, colspan=5 if compared else 3)
        return element("tr", number, cause)

    lines = [element("div", marked(outcome.tokens, outcome.original))]
    if outcome.original and [each.text for each in outcome.original] != [each.text for each in outcome.tokens]:
        lines.append(element("div", marked(outcome.original, outcome.tokens), css="original"))
    lines.append(element("div", display.join(_badges(outcome, source), " ")))
    figures = [_odds(outcome.lead, "tie")]
    if compared:
        figures += [_odds(outcome.surprise, ""), "" if outcome.dist is None else f"{outcome.dist:.0f}"]
    why = element("span", "Why?", css="why", data_pick=place, title="Open in “Why this order?”")
    return element(
        "tr", number, element("td", *lines), *(element("td", cell, css="number") for cell in [*figures, why])
    )


def _tail(name: str) -> str:
    """Long IDs differ at their ends."""
    return name if len(name) <= _NAME_LENGTH else "…" + name[1 - _NAME_LENGTH :]


def _badges(outcome: Outcome, sentence: Sentence) -> list[Html]:
    badges = []
    if outcome.comparison and outcome.comparison.crossing:
        badges.append(display.badge("the original has crossing arcs", help=HELP["crossing arcs"]))
    if outcome.approximate:
        badges.append(display.badge("approximate", "added", HELP["approximate"]))
    if sentence.notices:
        badges.append(display.badge("notice", help="\n".join(map(str, sentence.notices[:5]))))
    return badges


def _odds(log_odds: float | None, even: str) -> str:
    if log_odds is None:
        return ""
    return "no derivation" if log_odds == inf else f"{odds(log_odds)} : 1" if log_odds > 0 else even
