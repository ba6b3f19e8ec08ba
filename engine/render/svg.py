"""What all our SVG figures share: the size and direction of text, colours by role, and the outer element.

A figure carries its print colours as plain attributes, which any program reads, and a class for each role, by which
the app's stylesheet gives it the colours of the theme. Shapes are painted in `currentColor`.
"""

import unicodedata
from collections.abc import Iterable

from engine.render.escaping import xml
from engine.render.palette import PALETTE, Role

SERIF = "'Source Serif', 'Noto Serif', Georgia, serif"
SANS = "'Source Sans', 'Noto Sans', Helvetica, Arial, sans-serif"
MONO = "'Source Code Pro', 'DejaVu Sans Mono', monospace"

PAGE_WIDTH = 1000
"""The widest figure that is still legible across a tablet."""
PAPER_WIDTH = 800
"""The same for a paper's 16 cm, across which a figure's words are then 10 points and its labels 7."""
_SMALLEST_SCALE = 0.72


def text_width(text: str, size: float, font: str = SANS) -> float:
    """Estimate a text's width, rather too wide than too narrow, since only the viewer knows the font.

    >>> text_width("日本", 10)
    20.0
    """
    return size * sum(_ems(character, font) for character in text)


def _ems(character: str, font: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if font == MONO or not character.isascii():
        return 0.62
    ems = 0.32 if character in " !'(),.:;I[]fijlrt|" else 0.85 if character in "%@MWmw" else 0.52
    return ems * (1.2 if character.isupper() else 1) * (1.1 if font == SERIF else 1)


def is_right_to_left(texts: Iterable[str]) -> bool:
    """Whether most of the letters belong to a script such as Arabic or Hebrew.

    >>> is_right_to_left(["كتاب", "PC"]), is_right_to_left(["book", "."])
    (True, False)
    """
    classes = [unicodedata.bidirectional(character) for text in texts for character in text]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def shorten(text: str, limit: int = 40) -> str:
    """Cut a word, such as an address, that would dwarf a menu or a table."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def tint(role: Role | None) -> str:
    """The attributes that give an element, and all inside it, a role's colour."""
    return f' class="is-{role}" color="{PALETTE[role].light}"' if role else ""


def label(
    text: str, x: float, y: float, size: float, font: str = SANS, role: Role | None = None, more: str = ""
) -> str:
    """Write text centred on x with its baseline at y. `more` holds further attributes."""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" font-family="{font}" fill="currentColor"'
        f"{tint(role)} {more}>{xml(text)}</text>"
    )


def backdrop(x: float, y: float, width: float, height: float) -> str:
    """A patch of the background, centred on a point, to keep lines from running through a label."""
    return (
        f'<rect x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" width="{width:.1f}" height="{height:.1f}" rx="3" '
        'class="paper" fill="white"/>'
    )


def document(parts: Iterable[str], width: float, height: float, title: str, signature: str = "") -> str:
    """Wrap a figure. On a narrow page it shrinks while its text stays legible, and scrolls beyond that.

    The signature is its description, which leaves the picture clean for a paper.
    """
    body = (f"<desc>{xml(signature)}</desc>" if signature else "") + "".join(parts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" '
        f'height="{height:.0f}" class="fits" style="min-width:{width * _SMALLEST_SCALE:.0f}px" text-anchor="middle" '
        f'color="{PALETTE["ink"].light}" role="group" aria-label="{xml(title)}">{body}</svg>'
    )
