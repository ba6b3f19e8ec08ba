"""A lesson's text and tasks. Anyone can send a lesson in a link, so its Markdown may load nothing."""

import re
from functools import partial

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.teaching.grading import Finding
from engine.teaching.lessons import Lesson, Task
from pages.state.binding import bound, clicked
from pages.state.visit import current
from pages.views.classroom.editor import located, replacing_button
from pages.views.classroom.state import ClassroomState
from pages.widgets import display
from pages.widgets.display import Html, element


def _without_images(markdown: str) -> str:
    return markdown.replace("![", "!\\[")


def _literally(text: str) -> str:
    """For a label, which Streamlit reads as Markdown."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def _question(lesson: Lesson, task: Task, number: int, state: ClassroomState) -> None:
    draft = state.draft

    def guess(choice: str | None) -> None:
        draft.guesses[number], draft.revealed = choice, True

    guessed = draft.guesses.get(number)
    chosen = bound(f"guess_{state.key}_{number}", guessed if guessed in task.choices else None, guess)
    prompt = _without_images(task.prompt)
    if choice := st.radio(prompt, task.choices, index=None, format_func=_literally, horizontal=True, **chosen):
        if choice == current().remember("right choice", (lesson, task), partial(lesson.answer, task), size=4):
            display.message(element("strong", "Right. "), task.moral, level="success")
        else:
            display.message(element("strong", "No. "), task.hint, level="warning")


def _solution(lesson: Lesson, task: Task, number: int, state: ClassroomState) -> None:
    with st.popover("A solution", type="tertiary"):
        if isinstance(task.solution, list):
            changes = (f"{each.find}   becomes\n{each.write}" if each.find else each.write for each in task.solution)
            st.code("\n\n".join(changes), language=None, wrap_lines=True)
        else:
            st.code(task.solution, language=None, wrap_lines=True)
        replacing_button("Put it in the editor", f"solve_{number}", partial(state.draft.replace, lesson.solved(task)))


def finding_markup(finding: Finding) -> Html:
    sign = element("span", "✓" if finding.met else "✗", css="is-for" if finding.met else "is-against")
    return element("div", sign, element("span", display.quoting(finding.counterexample or finding.goal)), css="finding")


def _verdict(lesson: Lesson, task: Task, state: ClassroomState) -> bool:
    """Show how the draft stands to a task, and return whether it solves it."""
    grader, text = state.grader(lesson), state.draft.text
    try:
        findings = current().remember("findings", (lesson, task, text), lambda: grader.check(task, text), size=4)
    except InputError as error:
        display.message(element("strong", "Not yet. "), "The grammar does not load: ", located(error), level="warning")
        return False
    is_met = all(finding.met for finding in findings)
    if not is_met:
        verdict = element("strong", "Not yet.")
    elif task.withheld or not findings:
        verdict = element("strong", "So far, so good.")
    else:
        verdict = display.join([element("strong", "Solved. "), task.moral])
    more = "One more goal is" if task.withheld == 1 else f"{task.withheld} more goals are"
    rest = (
        element("div", f"{more} checked when your answer is marked. Save it, and hand it in.") if task.withheld else ""
    )
    display.message(verdict, *map(finding_markup, findings), rest, level="success" if is_met else "warning")
    return is_met


def _exercise(lesson: Lesson, task: Task, number: int, state: ClassroomState) -> None:
    draft = state.draft
    st.markdown(_without_images(task.prompt))
    with st.container(horizontal=True, gap="small"):
        if st.button("Check my grammar", key=f"check_{number}", type="primary"):
            draft.checked[number] = draft.revision
        if task.hint:
            with st.popover("Hint", type="tertiary"):
                st.markdown(_without_images(task.hint))
        if task.solution is not None:
            _solution(lesson, task, number, state)
    if draft.checked.get(number) == draft.revision and _verdict(lesson, task, state) and (key := state.following):
        label = f"Next lesson: {state.lessons[key].title} →"
        st.button(label, **clicked(f"next_lesson_{number}", partial(setattr, state, "key", key)))


def show_lesson(lesson: Lesson, state: ClassroomState) -> None:
    with st.container(key="lesson_text"):
        st.markdown(_without_images(lesson.text))
    if not lesson.tasks:
        return
    with st.container(border=True, key="tasks", gap="xsmall"):
        for number, task in enumerate(lesson.tasks, 1):
            try:
                (_question if task.asks else _exercise)(lesson, task, number, state)
            except OrdinoError as error:
                display.error(error, "The lesson has a fault.")
            if not state.draft.revealed:
                break
