"""Figures for a paper. Each is a whole document, with its signature in a comment."""

from itertools import pairwise

from engine.render.branching import Node
from engine.render.forest import environments
from engine.render.latex_document import (
    NORMAL,
    SCRIPT,
    SMALL,
    WIDTH,
    cell,
    document,
    fitted,
    running,
    stacked,
    width_of,
)
from engine.render.linearization import Linearization, levels

_GAP, _AROUND_LABEL = 10, 14
_LEVEL = 2.6
"""In ex."""


def tikz_dependency(line: Linearization, signature: str) -> str:
    """The arc diagram, with its glosses. Words of a right-to-left script run from the right.

    A long sentence is broken into rows. Each arc stands in its dependent's row, where a head from another row is
    repeated in grey. A lifted word's arc is dashed, and an arrow beneath the words leads to it from its host.
    """
    widths = [
        max([width_of(text), *(width_of(row[at], SMALL) for row in line.notes)]) for at, text in enumerate(line.texts)
    ]
    rows = line.rows(lambda places: _Row(line, places, widths).width, WIDTH)
    body = stacked(fitted(_Row(line, places, widths).environment()) for places in rows)
    return document(body, ["tikz-dependency", "adjustbox"], signature)


class _Row:
    """Some consecutive places, and those of their heads and hosts."""

    def __init__(self, line: Linearization, own: range, widths: list[float]) -> None:
        self.line, self.own = line, own
        arcs = {word: line.arcs[word] for at in own if (word := line.order[at]) in line.arcs}
        hosts = {word: line.places[line.hosts[word]] for word in arcs if word in line.hosts}
        self.places = sorted({*own, *(at for at, _ in arcs.values()), *hosts.values()}, reverse=line.right_to_left)
        self.column = {at: number for number, at in enumerate(self.places, 1)}
        self.arcs = {word: (self.column[head_at], self.column[own_at]) for word, (head_at, own_at) in arcs.items()}
        self.lifts = {word: (self.column[at], self.arcs[word][1]) for word, at in hosts.items()}
        shown = [widths[at] if at in own else width_of(f"({line.texts[at]})") for at in self.places]
        labels = {
            min(ends): width_of(line.tree.words[word].deprel, SCRIPT) + _AROUND_LABEL
            for word, ends in self.arcs.items()
            if abs(ends[0] - ends[1]) == 1
        }
        self.stretches = [
            round(max(0, labels.get(number, 0) - sum(pair) / 2 - _GAP))
            for number, pair in enumerate(pairwise(shown), 1)
        ]
        """The space to add after each column, so that the label of an arc to its neighbour has room."""
        self.width = sum(shown) + sum(self.stretches) + _GAP * len(shown)

    def environment(self) -> list[str]:
        line, words, heights = self.line, self.line.tree.words, levels(self.arcs)
        texts = [
            _cell(line.texts[at]) if at in self.own else rf"\textcolor{{gray}}{{({_cell(line.texts[at])})}}"
            for at in self.places
        ]
        separators = ["", *(rf" \&[{stretch}pt] " if stretch else r" \& " for stretch in self.stretches)]
        rows = ["".join(f"{separator}{{{text}}}" for separator, text in zip(separators, texts, strict=True))]
        for notes in line.notes:
            cells = (rf"{{\footnotesize {_cell(notes[at], SMALL)}}}" if at in self.own else "{}" for at in self.places)
            rows.append(r" \& ".join(cells))
        edges = [
            _edge(ends, heights[word], ", dashed" if word in line.hosts else "", words[word].deprel)
            for word, ends in self.arcs.items()
        ]
        edges += [_edge(self.lifts[word], level, ", edge below", "host") for word, level in levels(self.lifts).items()]
        if (root := line.places[0]) in self.own:
            height = _LEVEL * max(heights.values(), default=0) + 4
            edges.append(rf"  \deproot[edge height={height:g}ex]{{{self.column[root]}}}{{{_cell(words[0].deprel)}}}")
        return [
            r"\begin{dependency}",
            r"  \begin{deptext}[column sep=0.6em, nodes={text depth=}]",
            *(rf"    {row} \\" for row in rows),
            r"  \end{deptext}",
            *edges,
            r"\end{dependency}",
        ]


def _edge(columns: tuple[int, int], level: int, options: str, label: str) -> str:
    return rf"  \depedge[edge height={_LEVEL * level:g}ex{options}]{{{columns[0]}}}{{{columns[1]}}}{{{_cell(label)}}}"


def _cell(text: str, size: float = NORMAL) -> str:
    r"""In tikz-dependency, `\&` separates columns."""
    return cell(text, size).replace(r"\&", r"\symbol{38}")


def forest(root: Node, signature: str) -> str:
    """A derivation tree."""
    return document(stacked(map(fitted, environments(root))), ["forest", "adjustbox"], signature)


def gb4e(line: Linearization, translation: str, signature: str) -> str:
    """A numbered example with interlinear glosses. Where the input has no glosses, lemmas take their place.

    Glosses run from the left, so a right-to-left sentence first stands whole, as it is written, and then its
    transliteration is glossed.
    """
    glosses = line.glosses if any(line.glosses) else [word.lemma for word in line.tree.words]
    aligned = [line.texts, *([row[word] for word in line.order] for row in (line.translits, glosses) if any(row))]
    written = [f"  {running(' '.join(line.texts))}"] if line.right_to_left else []
    if written and any(line.translits):
        aligned[:2] = [[translit or text for text, translit in zip(*aligned[:2], strict=True)]]
    rows = [" ".join(f"{{{cell(text)}}}" for text in row) + r" \\" for row in aligned]
    body = [
        r"\begin{exe}",
        r"  \ex",
        *written,
        rf"  \g{'l' * len(rows)} " + "\n       ".join(rows),
        *([rf"  \glt `{running(translation)}'"] if translation else []),
        r"\end{exe}",
    ]
    return document([rf"\begin{{minipage}}{{{WIDTH}pt}}", *body, r"\end{minipage}"], ["gb4e"], signature)
