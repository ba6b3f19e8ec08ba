"""The tab "Where does it go?": a relation's counts on each side of its head, and the conditions that change them."""

from collections.abc import Sequence

import streamlit as st

from engine.explanation.placement import Condition, Placement, census_of, conditions, sides_of_word
from engine.explanation.terms import cases_of, share_met
from engine.explanation.wording import percent
from engine.models import Model
from engine.ordering.model import Evidence
from engine.sections.registry import ordering_names
from pages.state.visit import current, workspace
from pages.views.grammar.state import GrammarState
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP
from pages.widgets.options import model_picker
from pages.widgets.relations import glossed

_SHOWN, _FOLDED = 7, 100
_HABITS = ((1.0, "always"), (0.95, "nearly always"), (0.65, "mostly"))


def show(chosen: GrammarState) -> None:
    """Ask for a relation and a tag, and answer."""
    model = workspace().model
    census = census_of(model)
    relations = sorted(census.relations)
    relation = chosen.relation if chosen.relation in relations else census.relations.most_common(1)[0][0]
    heads = ["", *census.heads(relation)]
    head = chosen.head if chosen.head in heads else ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model_picker(labelled=True)
        asked = chosen.widget("relation", relation)
        st.selectbox("Where does", relations, format_func=glossed, help=HELP["relation"], width=260, **asked)
        st.selectbox(
            "go under",
            heads,
            format_func=lambda tag: tag or "any head",
            help=HELP["tag"],
            width=150,
            **chosen.widget("head", head),
        )
        lemma = chosen.widget("lemma", chosen.lemma)
        st.text_input("Look up a word", placeholder="its lemma", help=HELP["lemma"], width=190, **lemma)
    placement, counts = Placement(relation, head), Counts(ordering_names()[0])
    found = current().remember("conditions", (model, placement), lambda: conditions(model, placement), 8)
    lists = [
        _conditions(f"{kind} that put it {side}", own, counts)
        for kind, lexical in (("Conditions", False), ("Words", True))
        for side, before in (("before", True), ("after", False))
        if (own := [each for each in found if (each.lexical, each.before) == (lexical, before)])
    ] or [element("div", "No ", display.term("condition"), " makes a clear difference.")]
    answers = [_answer(relation, placement, census.sides(placement), counts)]
    if word := chosen.lemma.strip():
        answers.append(_word(model, placement, word, counts))
    counts.show(
        display.join([element("div", *answers, css="answers"), element("div", *lists, css="conditions")]), "placement"
    )
    display.caption("Click a count to read its sentences. ", model.card.warning or "")


def _word(model: Model, placement: Placement, lemma: str, counts: Counts) -> Html:
    """Where one word goes: under the chosen tag or, if the model has no count for that, under any."""
    name = f"{placement.relation} “{lemma}”"
    for asked in dict.fromkeys([placement, placement._replace(head="")]):
        if sides := sides_of_word(model, asked, lemma):
            return _answer(name, asked, sides, counts)
    text = f"The model has no count for {name}: the word is too rare in that relation, or it goes where the others go."
    return element("div", display.quoting(text), css="message")


def _answer(name: str, placement: Placement, sides: Evidence, counts: Counts) -> Html:
    share = share_met(sides)
    habit = next((word for least, word in _HABITS if max(share, 1 - share) >= least), None)
    verb = f"{habit} {'precedes' if share > 0.5 else 'follows'}" if habit else "stands on either side of"
    before = counts.link(sides, f"{sides.count:,} before ({percent(share)})")
    after = counts.link(sides, f"{cases_of(sides) - sides.count:,} after ({percent(1 - share)})", against=True)
    text = element("div", display.quoting(f"{name} {verb} {placement.its_head}."), css="answer")
    split = element("div", element("span", style=f"width:{share:.1%}"), css="split")
    return element("div", text, split, element("div", before, after, css="sides"))


def _conditions(title: str, found: Sequence[Condition], counts: Counts) -> Html:
    def table(header: Sequence[object], listed: Sequence[Condition]) -> Html:
        rows = [
            [
                display.quoting(text),
                counts.chip(evidence),
                display.join(
                    [percent(share_met(evidence)), display.bar(share_met(evidence), "head" if before else "muted")],
                    " ",
                ),
            ]
            for text, before, _, evidence in listed
        ]
        return display.table(header, rows, (1, 2))

    name = element("span", display.term("condition", title), css="panel-title")
    parts = [table([name, "On that side", ""], found[:_SHOWN])]
    if rest := found[_SHOWN : _SHOWN + _FOLDED]:
        parts.append(element("details", element("summary", f"{len(rest)} more"), table([], rest)))
    return element("div", *parts)
