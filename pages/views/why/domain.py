"""The panel with one domain's competing orders."""

from collections import defaultdict
from collections.abc import Sequence

from engine.explanation.baseline import WIDEST
from engine.explanation.contest import Contest, DomainCandidate
from engine.explanation.rules import evidence_of
from engine.explanation.terms import THIN
from engine.ordering.commas import stranded
from engine.ordering.hints import count_orders
from engine.ordering.rule import OrderingRule
from engine.render import numbers
from engine.render.svg import shorten
from engine.render.tableau import tableau_csv, tableau_latex
from pages.views.why import hosts, tableau
from pages.views.why.view import View
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

_LEVELS_LISTED, _GRAMS_LISTED = 4, 16
_MEMBERS_SHOWN = 60
_ROOMY = 6
"""A tableau with more columns is set tighter, so that its probabilities stay in view."""


def panel(view: View, counts: Counts) -> Html:
    """List the orders with what decided between them. A click on a loser makes it the rival."""
    if not view.baseline.rules:
        return element("div", "A single word has no order to explain.", css="caption")
    hosted, found, explainer = view.host_tableau, view.contest, view.baseline.explainer
    has_tableau = explainer.two_sided and len(found.candidates) > 1 and len(found.winner) <= WIDEST
    if table := view.tableau(found) if has_tableau else None:
        cells = [tableau.cells(table, row) for row in range(len(found.candidates))]
        css = "tableau crowded" if len(table.columns) > _ROOMY else "tableau"
        orders = element("div", _orders(view, found, tableau.header(table), cells), css=css)
        saving = element(
            "div",
            display.download("Tableau as LaTeX", tableau_latex(table), "ordino-tableau.tex"),
            display.download("Tableau as CSV", tableau_csv(table), "ordino-tableau.csv"),
            css="saving",
        )
        body = [orders, _legend(view, found, f" {tableau.READING}"), tableau.behind(table, counts), saving]
    elif explainer.counts_rules:
        rules = [_rules(view, candidate, counts) for candidate in found.candidates]
        body = [_orders(view, found, notes=rules), _legend(view, found), _elsewhere(view, found)]
    else:
        body = [_orders(view, found), _legend(view, found), Html() if explainer.two_sided else _grams(view, counts)]
    own = element("div", _title(view), *body, css="contest orders")
    return display.join([hosts.panel(view, hosted, counts) if hosted else "", own])


def _title(view: View) -> Html:
    baseline, head = view.baseline, view.head
    title = element("span", display.term("domain", "The domain"), " of", css="panel-title")
    parts = [title, " ", display.words(shorten(baseline.forms[head]), role="head")]
    if (word := view.word) is not None and word != head and word in baseline.rules:
        question = f"↓ How is {baseline.quote(word, head)} ordered inside?"
        parts.append(element("span", display.quoting(question), css="upward", data_pick=f"inside:{word}"))
    elif (above := baseline.hosts[head]) is not None:
        question = f"↑ Why does {baseline.quote(head, above)} stand where it does?"
        parts.append(element("span", display.quoting(question), css="upward", data_pick=head))
    return element("div", *parts, css="domain-title")


def _members(view: View, candidate: DomainCandidate) -> Html:
    """The winner's members have their relations beneath them."""
    parts, labelled = [], candidate.sequence == view.baseline.sequences[view.head]
    for word in candidate.sequence[:_MEMBERS_SHOWN]:
        text = display.words(shorten(view.baseline.phrase(word, view.head), 28))
        deprel = view.tree.words[word].deprel
        is_named = labelled and word != view.head and deprel != "punct"
        relation = element("small", deprel, title=deprel) if is_named else ""
        css = "is-head" if word == view.head else "is-difference" if word == view.focus else ""
        several = " several" if word != view.head and view.tree.sizes[word] > 1 else ""
        parts.append(element("span", text, relation, css=css + several))
    more = "…" if len(candidate.sequence) > _MEMBERS_SHOWN else ""
    return element("span", *parts, more, css="candidate", dir="rtl" if view.right_to_left else "ltr")


def _orders(
    view: View,
    found: Contest,
    header: Sequence[Html] = (),
    cells: Sequence[Sequence[Html]] = (),
    notes: Sequence[Html] = (),
) -> Html:
    """The table of candidates. A model may add columns, or a note under each candidate."""
    rows, theirs = [], view.rival_sequence
    for row, candidate in enumerate(found.candidates):
        share = found.log_probability(candidate)
        tied = sum(other.fixed == candidate.fixed for other in found.candidates) > 1
        tie = [display.badge("tie", "tie", HELP["tie"]), " "] if tied else []
        rows.append(
            [
                tableau.hand(candidate.sequence == found.winner),
                display.join([_members(view, candidate), *notes[row : row + 1]]),
                *(cells[row] if cells else ()),
                display.join([*tie, tableau.probability(share)]),
            ]
        )
    picks = [None if each.sequence == found.winner else f"row:{row}" for row, each in enumerate(found.candidates)]
    selected = next((pick for pick, each in zip(picks, found.candidates, strict=True) if each.sequence == theirs), None)
    measure = "share" if notes else "probability"
    titles = ["", "Candidate, with its rules" if notes else "Candidate", *header]
    titles.append(display.term(measure, "P" if header else measure.capitalize()))
    return display.table(titles, rows, range(2, len(titles)), picks, selected)


def _legend(view: View, found: Contest, more: str = "") -> Html:
    allowed, listed = count_orders(view.tree, found.head), len(found.candidates)
    if sorted(found.winner) != sorted(view.tree.domain(found.head)):
        text = "Click an order to weigh it." if listed > 1 else "There is no other order here."
    elif listed == 1:
        text = "The hints leave no other order here." if allowed == 1 else "The rules give no other order here."
    else:
        many = f"{allowed:,}" if allowed < 10**9 else "the countless"
        text = (
            f"{listed} of {many} orders. Click one to weigh it." if listed < allowed else "Click an order to weigh it."
        )
    if found.candidates[0].fixed > sum(rule.fixed for rule in view.baseline.rules[found.head]):
        cause = "the language model overrules it" if view.result.settings.lm else "the search did not reach it"
        preferred = found.order_with(found.candidates[0].sequence)
        if stranded(view.tree, preferred) > stranded(view.tree, view.result.best.order):
            cause = "it would strand a comma"
        text += f" The grammar prefers the first row, but {cause}."
    return element("div", text, more, css="caption")


def _rules(view: View, candidate: DomainCandidate, counts: Counts) -> Html:
    def line(rule: OrderingRule) -> Html:
        evidence = evidence_of(view.baseline, rule)
        note = "added rule" if rule.added else "thin evidence" if evidence.count < THIN else ""
        mark = display.badge(note.split()[0], "added", HELP[note]) if note else ""
        weight = element("span", "weight ", numbers.weight(rule.log_weight, 3), css="small")
        return element(
            "div", display.join([display.code(evidence.label), counts.chip(evidence), weight, mark], " "), css="rule"
        )

    return display.join(map(line, candidate.rules[:_MEMBERS_SHOWN]))


def _elsewhere(view: View, found: Contest) -> Html:
    own = DomainCandidate(found.winner, view.baseline.rules[found.head])
    if not any(len(each.rules) > len(own.rules) and each.fixed < own.fixed for each in found.candidates):
        return Html()
    title = element("strong", display.term("Elsewhere effect"), ". ")
    text = (
        "The winner beats an order that needs more rules, and more general ones. Each rule weighs far less than 1, "
        "so a further one costs more than higher counts gain."
    )
    return element("div", title, text, css="message")


def _grams(view: View, counts: Counts) -> Html:
    """The n-grams that only the winner or only the rival has, with their counts at the levels that weigh most."""
    terms = [term for term in view.explanation.terms if term.words[:1] == (view.head,) and term.citations]
    terms, cells = terms[:_LEVELS_LISTED], defaultdict[tuple[bool, str], dict[str, Html]](dict)
    for term in terms:
        for each in term.citations[:_GRAMS_LISTED]:
            cells[each.in_best, each.instance][term.ground] = counts.link(each.evidence, f"{each.evidence.count:,}")
    rows = [
        [
            display.badge("winner", "for") if in_best else display.badge("rival", "against"),
            display.words(instance),
            *(cells[in_best, instance].get(term.ground, "") for term in terms),
        ]
        for in_best, instance in sorted(cells, key=lambda key: (not key[0], key[1][0] != "#", key[1][-1] == "#"))
    ]
    levels = [term.ground.removeprefix("n-grams of ") for term in terms]
    header = ["Only in", display.term("differing n-grams", "N-gram"), *levels]
    return element("div", display.table(header, rows, range(2, len(header))), css="grams") if rows else Html()
