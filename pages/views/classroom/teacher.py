"""The teacher's view: write a lesson, try it, hand it out, and mark the answers."""

from functools import partial
from io import BytesIO
from urllib.parse import urlencode

import streamlit as st

from engine.errors import InputError, OrdinoError
from engine.files import read_text
from engine.irtg.reader import grammar_text
from engine.render.marks import marks_csv
from engine.teaching.grading import Grader, Mark, describe
from engine.teaching.lessons import (
    MAX_LESSON_BYTES,
    Lesson,
    bundled_lessons,
    read_lesson_text,
    with_grammar,
    write_lesson,
)
from pages.state.binding import File, bound, bound_field, uploaded
from pages.state.links import pack
from pages.state.visit import current
from pages.views.classroom.editor import history_buttons, located, replacing_button, save_button, text_editor
from pages.views.classroom.lesson import finding_markup
from pages.views.classroom.state import TEMPLATE, TRIAL, ClassroomState, file_stem
from pages.views.classroom.toolbar import lesson_titles, teacher_switch
from pages.widgets import display
from pages.widgets.display import Html, element
from pages.widgets.uploader import uploader

MAX_ANSWERS = 200
_MAX_MB = MAX_LESSON_BYTES >> 20


def _open_lesson(state: ClassroomState, files: list[File]) -> None:
    """A lesson in one file, or in two with its grammar beside it."""
    grammars = [content for name, content in files if ".irtg" in name.lower()]
    for name, content in [file for file in files if ".irtg" not in file[0].lower()][-1:]:
        try:
            text = read_text(BytesIO(content), MAX_LESSON_BYTES)
            state.writing.replace(with_grammar(text, grammar_text(BytesIO(grammars[-1]))) if grammars else text)
        except InputError as error:
            current().notify(f"{name} cannot be opened: {error}", "error")


def _toolbar(state: ClassroomState) -> None:
    def start_from(key: str | None) -> None:
        if key:
            state.writing.replace(TEMPLATE if key == TRIAL else write_lesson(bundled_lessons()[key]))

    models = {TRIAL: "A small example"} | {key: lesson_titles(state)[key] for key in bundled_lessons()}
    with st.container(horizontal=True, vertical_alignment="center", key="classroom_toolbar"):
        st.selectbox(
            "Start from",
            models,
            index=None,
            format_func=models.__getitem__,
            placeholder="Start from another lesson…",
            label_visibility="collapsed",
            **bound("start_from", None, start_from),
        )
        with st.popover("Open", icon=":material/folder_open:"):
            label = "A lesson (.toml), and its grammar (.irtg) if that is not inside it"
            opened = uploaded("lesson_file", partial(_open_lesson, state))
            st.file_uploader(label, accept_multiple_files=True, max_upload_size=_MAX_MB, **opened)
        save_button("lesson_source")
        teacher_switch(state)


def _checked(state: ClassroomState) -> tuple[Grader, list[str]] | OrdinoError:
    try:
        grader = state.grader(read_lesson_text(state.writing.text))
        return grader, list(grader.faults())
    except OrdinoError as error:
        return error.with_traceback(None)


def _goals(lesson: Lesson, copy: Lesson) -> Html:
    rows = [
        (
            number,
            display.quoting(describe(goal)),
            display.badge("shown", "for") if goal in shown.goals else display.badge("withheld", "added"),
        )
        for number, (task, shown) in enumerate(zip(lesson.tasks, copy.tasks, strict=True), 1)
        for goal in task.goals
    ]
    return display.table(("Task", "Goal", "For students"), rows) if rows else Html()


def _hand_out(state: ClassroomState, lesson: Lesson) -> None:
    display.heading("2. Hand it out")
    purpose = "A goal that compares languages holds a solution, so it is withheld with the solutions."
    st.checkbox("Students get the solutions", help=purpose, **bound_field("with_solutions", state, "with_solutions"))
    copy = lesson.hand_out(state.with_solutions)
    display.show(_goals(lesson, copy))
    text = write_lesson(copy)
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{file_stem(lesson)}-for-students.toml"
        st.download_button("Students' copy", text, name, key="handout", icon=":material/download:", on_click="ignore")
        try:
            st.code(f"{st.context.url or ''}?{urlencode({'handout': pack(text)})}", language=None)
        except InputError as error:
            display.caption(str(error), " Hand out the file instead.")
    display.caption("Neither the file nor the link holds what is withheld. Keep your own copy for marking: Save it.")


def _marks_table(marks: list[Mark]) -> Html:
    def signs(mark: Mark) -> Html:
        roles = [("✓", "is-for") if finding.met else ("✗", "is-against") for finding in mark.findings]
        pairs = zip(roles, mark.findings, strict=True)
        return element(
            "span", *(element("abbr", sign, css=css, title=each.goal) for (sign, css), each in pairs), css="signs"
        )

    def faults(mark: Mark) -> Html:
        if mark.error:
            return display.join(["It cannot be read: ", display.quoting(mark.error)])
        return display.join(finding_markup(finding) for finding in mark.findings if not finding.met)

    rows = [(element("bdi", mark.file), f"{mark.score:.0%}", signs(mark), faults(mark)) for mark in marks]
    return element("div", display.table(("File", "Score", "Goals", "Counterexamples"), rows, (1,)), css="marks")


def _mark(grader: Grader, answers: list[File]) -> list[Mark]:
    def mark(name: str, content: bytes) -> Mark:
        file = BytesIO(content)
        file.name = name
        return grader.mark(file)

    marks, progress = [], st.empty()
    for number, answer in enumerate(answers):
        progress.progress(number / len(answers), f"Marking {number + 1} of {len(answers)}")
        marks.append(current().remember("marks", (grader.lesson, answer), partial(mark, *answer), MAX_ANSWERS))
    progress.empty()
    return marks


def _marking(state: ClassroomState, own: Grader | None) -> None:
    titles = {TRIAL: "The lesson in the editor"} | {key: lesson_titles(state)[key] for key in bundled_lessons()}
    with st.container(horizontal=True, vertical_alignment="center", key="marking_title"):
        display.heading("3. Mark the answers")
        st.selectbox(
            "Lesson",
            titles,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            width=340,
            **bound_field("marked", state, "marked"),
        )
    uploader(
        "Students' .irtg files",
        "answers",
        [f"{len(state.answers)} files"] if state.answers[3:] else [name for name, _ in state.answers],
        partial(setattr, state, "answers"),
        accept_multiple_files=True,
        max_upload_size=_MAX_MB,
    )
    grader = own if state.marked == TRIAL else state.grader(bundled_lessons()[state.marked])
    if not (grader and state.answers):
        return
    if len(state.answers) > MAX_ANSWERS:
        raise InputError(f"At most {MAX_ANSWERS} answers can be marked here at once. `ordino grade` takes any number.")
    marks = _mark(grader, state.answers)
    display.show(_marks_table(marks))
    st.download_button(
        "Marks as CSV", marks_csv(marks), "marks.csv", key="marks_csv", icon=":material/download:", on_click="ignore"
    )


def show_teacher(state: ClassroomState) -> None:
    _toolbar(state)
    checked = current().remember("own lesson", state.writing.text, partial(_checked, state))
    grader, faults = (None, []) if isinstance(checked, OrdinoError) else checked
    error = checked if isinstance(checked, OrdinoError) else None
    left, right = st.columns((6, 7), gap="medium")
    with left, st.container(key="editor", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="small", key="editor_title"):
            display.heading("1. Write the lesson")
            history_buttons(state.writing, "lesson")
            st.button("Check", key="parse", help="Ctrl+Enter in the editor does the same.")
            if grader:
                replacing_button(
                    "Try it", "try_lesson", partial(state.open_lesson, grader.lesson, TRIAL), type="primary"
                )
        text_editor(
            state.writing, "lesson_source", f"{file_stem(grader.lesson) if grader else 'lesson'}.toml", 700, error
        )
    with right, st.container(gap="small"):
        if error:
            display.message(element("strong", "The lesson does not load. "), located(error), level="error")
        elif faults:
            display.notices([display.quoting(fault) for fault in faults], level="warning")
        else:
            display.message("The lesson loads, and its solutions meet their goals.", level="success")
        if grader:
            _hand_out(state, grader.lesson)
        try:
            _marking(state, grader)
        except OrdinoError as problem:
            display.error(problem)
