"""The verdict on one pair: the odds, the factors with their evidence, and the tree that was used."""

from collections.abc import Callable

from engine.judgement.verdict import Judgement
from engine.sections.registry import ordering_names
from pages.state.corrections import Correction
from pages.state.visit import current
from pages.views.why.chart import chart
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import element
from pages.widgets.sentences import marked
from pages.widgets.tree_editor import tree_editor


def show(judgement: Judgement, model_name: str) -> None:
    """Both sentences with their differences marked, which is better, and why."""
    if judgement.log_odds is None or not (pair := judgement.pair):
        display.message(display.quoting(judgement.outcome), level="warning")
        return
    first, second = (pair.parsed, pair.other) if pair.parsed_is_a else (pair.other, pair.parsed)
    lines = [
        element("div", element("b", name), marked(own.tokens, other.tokens), css="better" if better else "")
        for name, own, other in (("a", first, second), ("b", second, first))
        for better in [name == judgement.better]
    ]
    told = element("p", element("strong", judgement.outcome), " ", display.quoting(judgement.because), role="status")
    models = current().models
    counts, sides = Counts(ordering_names()[0], models[model_name]), ("sentence a", "sentence b")
    factors = chart(judgement.terms_for_better, counts, sides[::-1] if judgement.better == "b" else sides)
    counts.show(display.join([element("div", *lines, css="pair"), told, factors]), "pair_verdict")
    display.notices([display.quoting(remark) for remark in judgement.remarks])
    display.caption(f"Judged by the model {models.label(model_name)}.")


def tree(
    judgement: Judgement,
    model_name: str,
    on_correct: Callable[[Correction], object],
    on_undo: Callable[[], object] | None,
) -> None:
    """The one tree of both sentences, which can be corrected."""
    if pair := judgement.pair:
        tree_editor(pair.parsed, current().models[model_name], "pair_tree", on_correct, on_undo)
        source = "a" if pair.parsed_is_a else "b"
        display.caption(f"This is the parse of sentence {source}. It is used for both, so a correction holds for both.")
