"""A lesson's text and tasks. Lessons come with Ordino, so their Markdown is trusted."""

from functools import partial

import streamlit as st

from engine.teaching.lessons import Lesson, Task
from pages.state.binding import bound
from pages.views.classroom.state import Desk, Room
from pages.widgets import display
from pages.widgets.display import element


def _question(lesson: Lesson, task: Task, number: int, desk: Desk) -> None:
    def guess(choice: str | None) -> None:
        desk.guesses[number], desk.revealed = choice, True

    chosen = bound(f"guess_{lesson.key}_{number}", desk.guesses.get(number), guess)
    if choice := st.radio(task.prompt, task.choices, index=None, horizontal=True, **chosen):
        if choice == lesson.answer(task):
            display.message(element("strong", "Right. "), task.moral, level="success")
        else:
            display.message(element("strong", "No. "), task.hint, level="warning")


def _edit(lesson: Lesson, task: Task, number: int, desk: Desk) -> bool:
    """Show a task, and return whether it has been checked and is solved."""
    st.markdown(task.prompt)
    with st.container(horizontal=True, gap="small"):
        if st.button("Check my grammar", key=f"check_{number}", type="primary"):
            desk.checked[number] = desk.text
        with st.popover("Hint", type="tertiary"):
            display.show(task.hint)
        with st.popover("A solution", type="tertiary"):
            changes = (f"{find}   becomes\n{write}" if find else write for write, find in task.solution)
            st.code("\n\n".join(changes), language=None)
            st.button("Put it in the editor", key=f"solve_{number}", on_click=partial(desk.edit, lesson.solved(task)))
    if desk.checked.get(number) != desk.text:
        return False
    findings = lesson.check(task, desk.text)
    solved = all(finding.met for finding in findings)
    lines = (element("div", "✓ " if met else "✗ ", display.quoting(text)) for met, text in findings)
    verdict = element("strong", "Solved. " if solved else "Not yet.")
    display.message(verdict, task.moral if solved else "", *lines, level="success" if solved else "warning")
    return solved


def show_lesson(lesson: Lesson, room: Room) -> None:
    desk = room.desk
    with st.container(key="lesson_text"):
        st.markdown(lesson.text)
    with st.container(border=True, key="tasks", gap="xsmall"):
        for number, task in enumerate(lesson.tasks, 1):
            if task.asks:
                _question(lesson, task, number, desk)
            elif _edit(lesson, task, number, desk) and (following := room.following):
                turn = partial(setattr, room, "key", following.key)
                st.button(f"Next lesson: {following.title} →", key=f"next_lesson_{number}", on_click=turn)
            if not desk.revealed:
                break
