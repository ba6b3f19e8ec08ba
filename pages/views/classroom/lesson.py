"""A lesson's text and tasks. Lessons come with Ordino, so their Markdown is trusted."""

from functools import partial

import streamlit as st

from engine.errors import InputError
from engine.teaching.grading import Finding, Grader
from engine.teaching.lessons import Change, Lesson, Task
from pages.state.binding import bound
from pages.views.classroom.state import ClassroomState, Draft, lessons
from pages.widgets import display
from pages.widgets.display import element


def _question(lesson: Lesson, task: Task, number: int, draft: Draft) -> None:
    def guess(choice: str | None) -> None:
        draft.guesses[number], draft.revealed = choice, True

    chosen = bound(f"guess_{lesson.title}_{number}", draft.guesses.get(number), guess)
    if choice := st.radio(task.prompt, task.choices, index=None, horizontal=True, **chosen):
        if choice == lesson.answer(task):
            display.message(element("strong", "Right. "), task.moral, level="success")
        else:
            display.message(element("strong", "No. "), task.hint, level="warning")


def _edit(lesson: Lesson, task: Task, number: int, draft: Draft) -> bool:
    """Show a task, and return whether it has been checked and is solved."""
    st.markdown(task.prompt)
    with st.container(horizontal=True, gap="small"):
        if st.button("Check my grammar", key=f"check_{number}", type="primary"):
            draft.checked[number] = draft.text
        with st.popover("Hint", type="tertiary"):
            display.show(task.hint)
        with st.popover("A solution", type="tertiary"):
            changes = (
                f"{each.find}   becomes\n{each.write}" if each.find else each.write
                for each in task.solution or ()
                if isinstance(each, Change)
            )
            st.code("\n\n".join(changes), language=None)
            st.button("Put it in the editor", key=f"solve_{number}", on_click=partial(draft.edit, lesson.solved(task)))
    if draft.checked.get(number) != draft.text:
        return False
    try:
        findings = Grader(lesson).check(task, draft.text)
    except InputError as error:
        findings = [Finding("", f"The grammar does not load: {error}")]
    solved = all(finding.met for finding in findings)
    lines = (element("div", "✗ " if wrong else "✓ ", display.quoting(wrong or goal)) for goal, wrong in findings)
    verdict = element("strong", "Solved. " if solved else "Not yet.")
    display.message(verdict, task.moral if solved else "", *lines, level="success" if solved else "warning")
    return solved


def show_lesson(lesson: Lesson, state: ClassroomState) -> None:
    draft = state.draft
    with st.container(key="lesson_text"):
        st.markdown(lesson.text)
    with st.container(border=True, key="tasks", gap="xsmall"):
        for number, task in enumerate(lesson.tasks, 1):
            if task.asks:
                _question(lesson, task, number, draft)
            elif _edit(lesson, task, number, draft) and (following := state.following):
                turn = partial(setattr, state, "key", following)
                st.button(f"Next lesson: {lessons()[following].title} →", key=f"next_lesson_{number}", on_click=turn)
            if not draft.revealed:
                break
