"""Learning weights, one iteration at a time: expected counts, new weights and the likelihood curve."""

from functools import partial
from io import BytesIO

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.files import read_text
from engine.irtg.estimation import Training
from engine.irtg.grammar import Grammar, write_weight
from engine.irtg.reader import with_weights
from engine.irtg.writer import write_rule
from engine.render.irtg import likelihood_curve
from pages.state.binding import File, bound, uploaded
from pages.state.visit import current
from pages.views.classroom.draft import Draft
from pages.views.classroom.editor import replacing_button
from pages.views.classroom.state import ClassroomState
from pages.views.classroom.stepping import step_controls
from pages.widgets import display
from pages.widgets.display import Html, code, element
from pages.widgets.figure import figure

MAX_ITERATIONS = 50
MAX_EDGES = 20_000
MAX_CORPUS_MB = 1
"""A server is shared, so these are below the limits of `ordino estimate`."""
_PLOTTED = 10
_RULES_SHOWN = 200
_DIGITS = 4


def _open_corpus(draft: Draft, files: list[File]) -> None:
    for name, content in files:
        try:
            draft.enter_corpus(read_text(BytesIO(content), MAX_CORPUS_MB << 20))
        except InputError as error:
            current().notify(f"{name} cannot be opened: {error}", "error")


def _corpus(state: ClassroomState, grammar: Grammar) -> tuple[str, str]:
    """Draw the fields for the corpus, and return the name of its interpretation and its text."""
    draft, names = state.draft, list(grammar.interpretations)
    name, given = next(iter(state.lesson.corpus.items() if state.lesson else ()), (names[0], ""))
    name = next(each for each in (draft.corpus_input, name, names[0]) if each in names)
    text = given if draft.corpus is None else draft.corpus
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="corpus_title"):
        display.show(element("div", "Corpus", element("span", "One input in each line.", css="tip"), css="panel-title"))
        if len(names) > 1:
            chosen = bound("corpus_input", name, partial(setattr, draft, "corpus_input"))
            st.selectbox("Interpretation", names, label_visibility="collapsed", width=170, **chosen)
        with st.popover("Open a corpus", type="tertiary"):
            opened = uploaded("corpus_file", partial(_open_corpus, draft))
            st.file_uploader("A text file", max_upload_size=MAX_CORPUS_MB, **opened)
    st.text_area("Corpus", height=170, label_visibility="collapsed", **bound("corpus", text, draft.enter_corpus))
    return name, text


def _table(training: Training, number: int) -> Html:
    now, after = training.iteration(number), training.iteration(number + 1)
    rules = training.grammar.rules
    states = {state: place for place, state in enumerate(dict.fromkeys(rule.state for rule in rules))}
    rows = sorted(zip(rules, now.weights, now.counts, after.weights, strict=True), key=lambda row: states[row[0].state])
    cells = [
        (
            code(write_rule(training.grammar, rule, with_weight=False)),
            write_weight(weight, 3),
            f"{count:,.2f}",
            display.join([write_weight(new, 3), " ", display.bar(float(new))]),
        )
        for rule, weight, count, new in rows[:_RULES_SHOWN]
    ]
    cut = element("div", f"The first {_RULES_SHOWN} rules are listed.", css="caption") if rows[_RULES_SHOWN:] else ""
    return element("div", display.table(("Rule", "Weight", "Expected count", "New weight"), cells, (1, 2, 3)), cut)


def _iterations(draft: Draft, training: Training) -> None:
    def go(number: int) -> None:
        draft.iteration = max(0, min(number, MAX_ITERATIONS))

    go(draft.iteration)
    number = draft.iteration
    curve = [training.iteration(each).log_likelihood for each in range(max(number, _PLOTTED) + 1)]
    explanation = "The log-likelihood is " + f"{curve[number]:.3f}".replace("-", "−")
    if number:
        gain = curve[number] - curve[number - 1]
        explanation += f", up by {gain:.3f}." if gain >= 0.0005 else ", and has all but stopped rising."
    else:
        explanation += " with the grammar's weights, scaled to sum to 1 for each state."
    step_controls(number, range(MAX_ITERATIONS + 1), go, f"Iteration {number}", explanation)
    drawing = element("div", Html(likelihood_curve(curve, number)), css="curve")
    figure(element("div", _table(training, number), drawing, css="learning"), "weights_figure", lambda at: go(int(at)))
    with st.container(horizontal=True, vertical_alignment="center", key="weights_footer"):
        weights = training.iteration(number).weights
        label = f"Put the weights of iteration {number} in the editor"
        replacing_button(label, "use_weights", lambda: draft.replace(with_weights(draft.text, weights, _DIGITS)))
        display.caption(
            "An expected count says how often the corpus uses a rule, if each input is shared among its derivations by "
            "their weights. The new weight is the rule's share of its state's counts."
        )


def show_weights(state: ClassroomState, grammar: Grammar) -> None:
    above = st.container()
    name, text = _corpus(state, grammar)
    if not text.strip():
        with above:
            display.message("Type some inputs below, and the grammar's weights are learnt from them.")
        return
    try:
        learn = partial(Training, grammar, name, text.splitlines(), MAX_EDGES)
        training = current().remember("training", (state.draft.text, name, text), learn)
        display.notices([str(error) for error in training.left_out], level="warning")
        with above:
            _iterations(state.draft, training)
    except OrdinoError as error:
        with above:
            display.error(error, "No weights can be learnt.")
