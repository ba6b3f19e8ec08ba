"""The tab Crossing arcs: what a language lifts, from where, and how often."""

from engine.explanation.hosts import LiftKind, lifted_kinds
from engine.explanation.terms import cases_of, share_met
from engine.explanation.wording import percent
from engine.sections.registry import ordering_names
from pages.state.visit import workspace
from pages.views.grammar.state import GrammarState
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.options import model_picker

_SHOWN, _FOLDED = 15, 200


def show(_: GrammarState) -> None:
    """List the kinds of lift, the commonest first."""
    model_picker(labelled=True)
    model = workspace().model
    display.caption(
        "In “What did you talk about?”, a word stands apart from the phrase that it belongs to, so two arcs cross. "
        "Such a word is ",
        display.term("lift", "lifted"),
        ": it is ordered among the dependents of a ",
        display.term("host"),
        " higher up in the tree.",
    )
    if "lifts" not in model.parts:
        display.message("This model has not learnt crossing arcs. Train it again, and it will.")
        return
    if not (kinds := [each for each in lifted_kinds(model) if each.evidence.count]):
        display.message("No arcs cross in this model's treebank.")
        return
    counts, first, lifted = Counts(ordering_names()[0]), kinds[0], sum(each.evidence.count for each in kinds)
    commonest = f"most often {first.relation} out of {first.origin}"
    answer = f"{lifted:,} words are lifted in {model.card.sentences:,} sentences, {commonest}."
    parts = [element("div", answer, css="answer"), _table(kinds[:_SHOWN], counts)]
    if rest := kinds[_SHOWN : _SHOWN + _FOLDED]:
        parts.append(element("details", element("summary", f"{len(rest)} rarer kinds"), _table(rest, counts)))
    counts.show(display.join(parts), "lifts")
    display.caption("Click a count to read its sentences.")


def _table(kinds: list[LiftKind], counts: Counts) -> Html:
    rows = [
        [
            relation,
            origin,
            host,
            counts.link(evidence, f"{evidence.count:,}"),
            counts.link(evidence, f"{cases_of(evidence) - evidence.count:,}", against=True),
            display.join([percent(share_met(evidence)), display.bar(share_met(evidence), "difference")], " "),
        ]
        for relation, origin, host, evidence in kinds
    ]
    header = ["What is lifted", "Out of", display.term("host", "Usual host"), "Lifted", "Stays", "How often"]
    return display.table(header, rows, (3, 4, 5))
