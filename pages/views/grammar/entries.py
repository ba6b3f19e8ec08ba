"""The tab Browse: all of a model's rules, n-grams or constraints, filtered and sorted."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.explanation.explainer import explainer_of
from engine.explanation.placement import census_of
from engine.explanation.terms import THIN, cases_of
from engine.models import Model
from engine.ordering.model import Evidence, Query
from engine.ordering.treebank_rules.model import IrtgModel
from engine.realization import signature
from engine.render import numbers
from engine.render.escaping import spreadsheet
from engine.settings import Settings
from pages.state.binding import clicked
from pages.state.visit import workspace
from pages.views.grammar.state import GrammarState
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html
from pages.widgets.glossary import HELP
from pages.widgets.options import ORDERS, model_picker, order_picker

_PAGE = 20
_SORTS = {"count": "Most cases", "weight": "Largest weight"}


def show(chosen: GrammarState) -> None:
    """Draw the filters, one page of the entries that match, and the button that downloads them all."""
    state = workspace()
    model, settings = state.model, state.settings
    models, name = state.models, state.model_name
    query = _filters(chosen, model, settings)
    browse = model.ordering(settings.order).browse
    total, listed = browse(replace(query, limit=(chosen.page + 1) * _PAGE), settings)
    pages = max(1, -(-total // _PAGE))
    chosen.page = min(chosen.page, pages - 1)
    start, kind = chosen.page * _PAGE, ORDERS[settings.order].lower()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width=960):
        place = f"{start + 1:,} to {len(listed):,} of {total:,} {kind}. Click a count to read its sentences."
        display.caption(place if total else f"No {kind} match.")
        for label, step, last in (("Previous", -1, 0), ("Next", 1, pages - 1)):
            turn = partial(setattr, chosen, "page", max(0, chosen.page + step))
            st.button(label, disabled=chosen.page == last, **clicked(f"{label.lower()}_entries", turn))
        st.download_button(
            f"Download all {total:,}",
            lambda: entries_csv(models[name], settings, query),
            f"ordino-{kind}.csv",
            "text/csv",
            key="download_entries",
            on_click="ignore",
            disabled=not total,
        )
    if total:
        counts = Counts()
        counts.show(_table(listed[start:], settings.order, counts), "entries")


def _filters(chosen: GrammarState, model: Model, settings: Settings) -> Query:
    census, rules = census_of(model), model.ordering("irtg")
    own_tags = sorted(rules.tables["xpos"].head_totals) if isinstance(rules, IrtgModel) else []
    options = {
        "head": list(dict.fromkeys(["", *sorted(census.heads()), *own_tags])),
        "relation": ["", *sorted(census.relations)],
    }
    values = {name: value if (value := getattr(chosen, name)) in listed else "" for name, listed in options.items()}
    lexical = explainer_of(settings.order).lexical
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model_picker(labelled=True)
        order_picker(labelled=True)
        for name, label, term in (("head", "Head tag", "tag"), ("relation", "Relation", "relation")):
            widget = chosen.widget(name, values[name])
            st.selectbox(
                label, options[name], format_func=lambda each: each or "any", help=HELP[term], width=150, **widget
            )
        st.text_input(
            "Lemma",
            placeholder="any" if lexical else "rules see only tags",
            help=HELP["lemma"],
            disabled=not lexical,
            width=160,
            **chosen.widget("lemma", chosen.lemma if lexical else ""),
        )
        st.selectbox(
            "First", list(_SORTS), format_func=_SORTS.__getitem__, width=160, **chosen.widget("sort", chosen.sort)
        )
    return Query(values["head"], values["relation"], chosen.lemma.strip() if lexical else "", chosen.sort)


def _table(entries: list[Evidence], order: str, counts: Counts) -> Html:
    rows, explainer = [], explainer_of(order)
    for each in entries:
        label = display.quoting(each.label) if explainer.two_sided else display.code(each.label)
        thin = [display.badge("thin evidence", "added", HELP["thin evidence"])] if cases_of(each) < THIN else []
        weight = numbers.weight(each.weight, 3) if explainer.counts_rules else numbers.signed(each.weight)
        rows.append([display.join([label, *thin], " "), counts.chip(each), weight])
    count = display.term("met in", "Met in") if explainer.two_sided else display.term("count", "Count")
    weighs = display.term("total" if explainer.counts_rules else "entry weight", "Weight")
    return display.table([display.term(order, ORDERS[order]), count, weighs], rows, (1, 2))


def entries_csv(model: Model, settings: Settings, query: Query) -> bytes:
    """Every entry that matches. The first row names the model and its settings."""
    _, entries = model.ordering(settings.order).browse(replace(query, limit=None), settings)
    rows = (
        [each.label, each.weight, each.count, each.against, "" if at else signature(model, settings)]
        for at, each in enumerate(entries)
    )
    return spreadsheet(["entry", "log weight", "count", "against", "signature"], rows)
