"""Figures for a paper. Each is a whole document, with its signature in a comment."""

from engine.render.branching import Node, forest_environment
from engine.render.escaping import latex
from engine.render.latex_document import document
from engine.render.linearization import Linearization
from engine.render.svg import is_right_to_left


def tikz_dependency(line: Linearization, signature: str) -> str:
    """The arc diagram, with its glosses. Words of a right-to-left script run from the right."""
    step = -1 if is_right_to_left(line.texts) else 1
    column = range(1, len(line.order) + 1)[::step]
    rows = [r" \& ".join(f"{{{_cell(text)}}}" for text in row[::step]) + r" \\" for row in (line.texts, *line.notes)]
    words = line.tree.words
    edges = [
        rf"  \depedge[edge height={3 * line.levels[word]}ex{', dashed' * (word in line.crossing)}]"
        rf"{{{column[head_at]}}}{{{column[own_at]}}}{{{_cell(words[word].deprel)}}}"
        for word, (head_at, own_at) in line.arcs.items()
    ]
    height = 3 * (max(line.levels.values(), default=0) + 1)
    body = [
        r"\begin{dependency}",
        r"  \begin{deptext}[column sep=1em]",
        *(f"    {row}" for row in rows),
        r"  \end{deptext}",
        rf"  \deproot[edge height={height}ex]{{{column[line.order.index(0)]}}}{{{_cell(words[0].deprel)}}}",
        *edges,
        r"\end{dependency}",
    ]
    return document(body, ["tikz-dependency"], signature)


def _cell(text: str) -> str:
    r"""In tikz-dependency, `\&` separates columns."""
    return latex(text).replace(r"\&", r"\symbol{38}")


def forest(root: Node, signature: str) -> str:
    """A derivation tree."""
    return document([forest_environment(root)], ["forest"], signature)


def gb4e(line: Linearization, translation: str, signature: str) -> str:
    """A numbered example with interlinear glosses. Where the input has no glosses, lemmas take their place."""
    glosses = line.glosses if any(line.glosses) else [word.lemma for word in line.tree.words]
    beneath = [[row[word] for word in line.order] for row in (line.translits, glosses) if any(row)]
    rows = [" ".join(f"{{{latex(text)}}}" for text in row) + r" \\" for row in (line.texts, *beneath)]
    body = [
        r"\begin{exe}",
        r"  \ex",
        rf"  \g{'l' * len(rows)} " + "\n       ".join(rows),
        *([rf"  \glt `{latex(translation)}'"] if translation else []),
        r"\end{exe}",
    ]
    return document(body, ["gb4e"], signature, paragraphs=True)
