"""The tableau of the words that could host a lifted word."""

from math import log

from engine.explanation.hosts import HostTableau
from engine.render.tableau import host_names, hosts_latex
from engine.ud.projectivity import hosts
from pages.views.why import tableau
from pages.views.why.view import View
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element

_LEAST = 1e-300


def panel(view: View, table: HostTableau, counts: Counts) -> Html:
    """List the hosts, from the word's own head upwards. A click on a loser makes the word stand there in the rival."""
    baseline, word = view.baseline, table.word
    rows = [
        [
            tableau.hand(host == table.winner),
            element("span", display.quoting(name), css="host"),
            *tableau.cells(table, row),
            tableau.probability(log(max(table.probabilities[row], _LEAST))),
        ]
        for row, (host, name) in enumerate(zip(table.hosts, host_names(table, baseline), strict=True))
    ]
    titles = ["", "Host", *tableau.header(table), "P"]
    picks = [None if host == table.winner else f"host:{host}" for host in table.hosts]
    theirs = f"host:{hosts(view.tree, order)[word]}" if (order := view.explanation.order) else None
    title = [element("span", display.term("host", "The host"), " of", css="panel-title"), " "]
    legend = f"{baseline.quote(word)} is ordered among the dependents of {baseline.quote(table.winner)}."
    if table.probabilities[table.hosts.index(table.winner)] < max(table.probabilities):
        legend += " Another host is likelier in itself, but the orders that it allows are worse."
    parts = [
        element("div", *title, display.words(baseline.forms[word], role="difference"), css="domain-title"),
        element("div", display.table(titles, rows, range(2, len(titles)), picks, theirs), css="tableau"),
        element("div", display.quoting(legend), " Click another host to weigh it.", css="caption"),
        tableau.behind(table, counts),
        element(
            "div", display.download("Hosts as LaTeX", hosts_latex(table, baseline), "ordino-hosts.tex"), css="saving"
        ),
    ]
    return element("div", *parts, css="contest hosts")
