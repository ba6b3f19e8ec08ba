"""The sentences of a batch, each beside its original, to sort, filter and open."""

from collections.abc import Callable, Sequence
from math import ceil, inf

import streamlit as st

from engine.jobs.batch import Outcome
from engine.render.numbers import odds
from engine.ud.sentence import Refusal, Sentence
from pages.state import visit
from pages.state.handover import open_in_why
from pages.views.batch.state import Batch
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.figure import figure
from pages.widgets.glossary import HELP
from pages.widgets.sentences import marked

_PAGE_LENGTH = 25
_NAME_LENGTH = 16

SORTS: dict[str, Callable[[Outcome], float]] = {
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


def select(outcomes: Sequence[Outcome], sort: str, relation: str | None, only_different: bool) -> list[int]:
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


def show(batch: Batch) -> None:
    """Draw the controls and one page of sentences."""
    compared = any(outcome.comparison for outcome in batch.outcomes)
    places, page = _controls(batch, compared)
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
    cells = [element("th", name, css="number" * (at > 1)) for at, name in enumerate([*header, ""])]
    table = element("table", element("thead", element("tr", *cells)), element("tbody", *rows), css="plain")
    figure(element("div", table, css="ordino"), "batch_rows", on_pick=_pick)
    if (picked := st.session_state.pop("batch_picked", None)) in places:
        _open(batch, batch.outcomes[picked])


def _controls(batch: Batch, compared: bool) -> tuple[list[int], int]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sorts = list(SORTS)[: None if compared else 2]
        sort = st.segmented_control(
            "Sort by",
            sorts,
            default=sorts[0],
            required=True,
            help=_SORT_HELP,
            key="batch_sort",
            persist_state="session",
            on_change=_rewind,
        )
        relation = st.selectbox(
            "Relation",
            sorted(batch.relations),
            index=None,
            placeholder="Any",
            help="Sentences that have this relation; with “Only differences”, those in which it is misplaced.",
            width=160,
            key="batch_relation",
            persist_state="session",
            on_change=_rewind,
        )
        only_different = compared and st.toggle(
            "Only differences", key="batch_show", persist_state="session", on_change=_rewind
        )
        places = select(batch.outcomes, sort, relation, only_different)
        st.space("stretch")
        if len(places) < len(batch.outcomes):
            st.caption(f"{len(places):,} of {len(batch.outcomes):,}", width="content")
        pages = ceil(len(places) / _PAGE_LENGTH)
        page = st.pagination(pages, key="batch_page", persist_state="session") if pages > 1 else 1
    return places, page


def _rewind() -> None:
    st.session_state["batch_page"] = 1


def _pick(value: str) -> None:
    st.session_state["batch_picked"] = int(value) if value.isdecimal() and len(value) < 10 else None


def _open(batch: Batch, outcome: Outcome) -> None:
    if isinstance(sentence := outcome.source, Sentence):
        chosen = visit.current()
        chosen.choose_model(batch.model_name)
        chosen.settings = batch.settings
        differs = outcome.comparison and outcome.comparison.output_lemmas != outcome.comparison.original_lemmas
        open_in_why(sentence, sentence.reference.order if sentence.reference and differs else None, outcome.file)


def _row(place: int, outcome: Outcome, compared: bool, several_files: bool) -> Html:
    source = outcome.source
    names = [outcome.file] * several_files + [source.sent_id] * (source.sent_id != str(source.number))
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
        badges.append(display.badge("crossing arcs: no derivation gives it", "against", HELP["crossing arcs"]))
    if outcome.approximate:
        badges.append(display.badge("approximate", "added", HELP["approximate"]))
    if sentence.notices:
        badges.append(display.badge("notice", help="\n".join(map(str, sentence.notices[:5]))))
    return badges


def _odds(log_odds: float | None, even: str) -> str:
    if log_odds is None:
        return ""
    return "no derivation" if log_odds == inf else f"{odds(log_odds)} : 1" if log_odds > 0 else even
