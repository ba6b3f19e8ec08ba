"""The seq2seq's attention as a heat map: a column for each input symbol, a row for each step."""

import unicodedata

from engine.morphology.surface import Attention
from engine.render import svg
from engine.render.escaping import xml

_CELL = 19
_SIZE = 12
_SLANT = 0.71
"""How far a label at 45 degrees reaches up and across, for each unit of its length."""
_PARTS = {"L": "the lemma's letters", "P": "its part of speech", "T": "its features"}
"""What the network is given between each pair of markers, such as `<L>` and `</L>`."""
_KEY_LINE = 17


def heat_map(attention: Attention) -> str:
    """Draw the weights as SVG, with a key to the markers. Each row outlines the letter that it has come to."""
    symbols = attention.symbols
    reaches = [svg.text_width(symbol, _SIZE) * _SLANT for symbol in symbols]
    left = max(svg.text_width(_seated(step), _SIZE) for step in attention.steps) + 14
    top = max(reaches) + 14

    edges = [left + column * _CELL for column in range(len(symbols))]
    if svg.is_right_to_left([attention.output]):
        edges.reverse()

    parts, reached = [], 1
    for column, symbol in enumerate(symbols):
        x, y = edges[column] + _CELL / 2, top - 6
        if len(symbol) == 1:
            parts.append(svg.label(_seated(symbol), x, y, _SIZE + 2, svg.SERIF))
        else:
            slanted = f'text-anchor="start" transform="rotate(-45 {x:.1f} {y:.1f})"'
            parts.append(svg.label(symbol, x, y, _SIZE, role="muted", more=slanted))
    for row, (step, weights) in enumerate(zip(attention.steps, attention.weights, strict=True)):
        y = top + row * _CELL
        parts.append(svg.label(_seated(step), left - 6, y + _CELL - 6, _SIZE + 1, more='text-anchor="end"'))
        cells = (
            f'<rect x="{edges[column]:.1f}" y="{y:.1f}" width="{_CELL - 1}" height="{_CELL - 1}" rx="2" '
            f'fill-opacity="{0.05 + 0.95 * weight:.2f}"><title>{xml(symbols[column])}: {weight:.0%}</title></rect>'
            for column, weight in enumerate(weights)
        )
        parts.append(f'<g fill="currentColor"{svg.tint("head")}>{"".join(cells)}</g>')
        outline = f'x="{edges[reached]:.1f}" y="{y:.1f}" width="{_CELL - 1}" height="{_CELL - 1}" rx="2"'
        parts.append(f'<rect {outline} fill="none" stroke="currentColor"/>')
        reached += len(step) == 1 or step.startswith("−")
    width = max(edge + _CELL + reach for edge, reach in zip(edges, reaches, strict=True))
    y = top + len(attention.steps) * _CELL + 4
    for letter, meaning in _PARTS.items():
        if f"<{letter}>" in symbols:
            text, y = f"<{letter}> and </{letter}> enclose {meaning}.", y + _KEY_LINE
            parts.append(svg.label(text, left, y, _SIZE + 1, role="muted", more='text-anchor="start"'))
            width = max(width, left + svg.text_width(text, _SIZE + 1))
    return svg.document(parts, width, y + 6, f"Attention for {attention.output}")


def _seated(text: str) -> str:
    """Give a vowel sign or accent the dotted circle that dictionaries print it on.

    >>> _seated("+\u0301") == "+◌\u0301", _seated("+e")
    (True, '+e')
    """
    return f"{text[:-1]}◌{text[-1]}" if unicodedata.category(text[-1]).startswith("M") else text
