"""Showing text safely.

Streamlit reads most strings as Markdown, so users' text goes through this module (or `st.code`, `st.text` and
`st.dataframe`). Functions that return `Html` escape every plain string that they are given and leave `Html` alone, so
they nest freely; `show` puts the result on the page.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import streamlit as st

from engine.errors import OrdinoError
from engine.render.escaping import xml
from engine.render.palette import PALETTE, Role
from engine.ud.sentence import Notice
from pages import STATIC
from pages.state.visit import Level
from pages.widgets.glossary import HELP

_NOTICES_SHOWN = 3
_NOTICES_LISTED = 200
_QUOTED = re.compile("(?<=“).+?(?=”)")


class Html(str):
    """Markup in which all users' text has been escaped."""


def join(parts: Iterable[object], separator: str = "") -> Html:
    """Put text and markup side by side."""
    return Html(xml(separator).join(map(_markup, parts)))


def _markup(part: object) -> str:
    return part if isinstance(part, Html) else xml(str(part))


def element(name: str, /, *children: object, css: str = "", **attributes: object) -> Html:
    """Build any element: `css` holds its classes, `data_pick` becomes `data-pick`, and None is left out."""
    written = f' class="{xml(css)}"' if css else ""
    for key, value in attributes.items():
        if value is not None:
            written += f' {key.replace("_", "-")}="{xml(str(value))}"'
    return Html(f"<{name}{written}>{''.join(map(_markup, children))}</{name}>")


def words(*text: object, role: Role | None = None) -> Html:
    """Words of the language under study, in their own typeface and their own direction."""
    return element("bdi", *text, css=f"words is-{role}" if role else "words")


def code(text: str) -> Html:
    """A rule, term or tag, exactly as written."""
    return element("code", text, css="literal", dir="ltr")


def badge(text: str, role: Role = "muted", help: str | None = None) -> Html:
    """A small coloured label, such as "tie" or "added"."""
    return element("span", text, css=f"badge is-{role}", title=help, tabindex=-1 if help else None)


def term(name: str, text: str | None = None) -> Html:
    """A term of the glossary, which shows its help text under the pointer, or at a tap."""
    return element("abbr", text or name, css="term", title=HELP[name], tabindex=-1)


def bar(share: float, role: Role = "head") -> Html:
    """A bar filled to a share between 0 and 1."""
    return element("span", element("span", style=f"width:{share:.1%}"), css=f"bar is-{role}")


def button(label: str, pick: str, help: str | None = None, css: str = "") -> Html:
    """For a figure, which reports its `pick`."""
    return element("button", label, css=f"button {css}".strip(), data_pick=pick, title=help)


def download(label: str, content: str | bytes, name: str) -> Html:
    """For a figure: a button that saves a small file."""
    encoded = b64encode(content.encode() if isinstance(content, str) else content).decode()
    address = f"data:application/octet-stream;base64,{encoded}"
    return element("a", label, css="button", role="button", download=name, href=address)


def drawing(svg: str, css: str = "") -> Html:
    """For a figure: an SVG from `engine.render`, which has escaped its text."""
    return element("div", Html(svg), css=f"figure {css}".strip())


def quoting(text: str) -> Html:
    """English that quotes words “like this”. Each quotation keeps its own direction, and cannot reorder the rest."""
    return Html(_QUOTED.sub(r"<bdi>\g<0></bdi>", xml(text)))


def table(
    header: Sequence[object],
    rows: Iterable[Sequence[object]],
    numeric: Sequence[int] = (),
    picks: Sequence[object] = (),
    selected: object = None,
) -> Html:
    """A small table. The columns whose indices are in `numeric` align to the right.

    Inside a `figure`, each row reports its entry of `picks` when clicked; rows whose entry is `selected` stand out.
    """

    def row(name: str, cells: Sequence[object], pick: object = None) -> Html:
        starts = (f'<{name} class="number">' if at in numeric else f"<{name}>" for at in count())
        written = "".join([f"{start}{_markup(cell)}</{name}>" for cell, start in zip(cells, starts, strict=False)])
        return element(
            "tr", Html(written), css="selected" if pick is not None and pick == selected else "", data_pick=pick
        )

    body = element("tbody", *(row("td", cells, picks[at] if picks else None) for at, cells in enumerate(rows)))
    return element("div", element("table", element("thead", row("th", header)), body, css="plain"), css="scrolls")


def show(*parts: object) -> None:
    """Put text and markup on the page. SVG, and anything to click, needs `figure` instead."""
    st.html(element("div", *parts, css="ordino"))


def mode(name: str) -> None:
    """Apply static/modes/NAME.css for this run. `:has()` near the root would restyle the whole page at every change."""
    st.html(STATIC / "modes" / f"{name}.css")


def caption(*parts: object) -> None:
    """A quiet line of explanation."""
    show(element("div", *parts, css="caption"))


def title(text: str, glossary_term: str | None = None) -> Html:
    """The small title of a panel, with a term's help text."""
    return element("div", term(glossary_term, text) if glossary_term else text, css="panel-title")


def heading(text: str, glossary_term: str | None = None) -> None:
    """Show a `title`."""
    show(title(text, glossary_term))


def introduction(points: Mapping[str, str]) -> None:
    """What a page is for, as a few titled paragraphs side by side."""
    parts = (element("div", title(point), element("div", text, css="caption")) for point, text in points.items())
    show(element("div", *parts, css="introduction"))


def boxed(*parts: object, level: Level = "info") -> Html:
    """A message in a box. It may quote users' text."""
    return element("div", *parts, css=f"message {level}", role="alert" if level == "error" else "status")


def message(*parts: object, level: Level = "info") -> None:
    """Show a `boxed` message."""
    show(boxed(*parts, level=level))


def error(problem: OrdinoError, lead: str = "") -> None:
    """An error with its line and cause, after an optional lead such as "Sentence 3 cannot be read."."""
    cause = str(problem)
    message(element("strong", lead, " ") if lead else "", cause, level="error")


def notices(found: Sequence[Notice | str], level: Level = "info") -> None:
    """Repairs and other notices, each with its line; a long list is folded."""
    lines = [element("div", notice) for notice in found[:_NOTICES_LISTED]]
    if len(found) > _NOTICES_SHOWN:
        more = element("summary", f"and {len(found) - _NOTICES_SHOWN:,} more")
        lines[_NOTICES_SHOWN:] = [element("details", more, *lines[_NOTICES_SHOWN:])]
    if lines:
        message(*lines, level=level)


def colour(role: Role) -> str:
    """A role's colour in the visitor's theme, for charts and tables that CSS cannot reach."""
    return PALETTE[role].dark if st.context.theme.type == "dark" else PALETTE[role].light
