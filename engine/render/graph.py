"""The input graph, unordered: as DOT for Graphviz, and as a pyvis page whose words can be dragged."""

import re
from collections.abc import Sequence

import graphviz

from engine.render.escaping import xml
from engine.render.palette import PALETTE, Role
from engine.render.svg import shorten
from engine.ud.tree import Tree, Word

_MUTED = PALETTE["muted"].light
_SMALL_GRAPH = {"ranksep": "0.16", "nodesep": "0.22"}
_SMALL_NODE = {"shape": "box", "style": "rounded", "height": "0.2", "width": "0.5", "margin": "0.09,0.035"}
_LARGE_GRAPH = {"rankdir": "LR", "ranksep": "0.25", "nodesep": "0.02"}
_LARGE_NODE = {"shape": "plaintext", "height": "0.2", "width": "0.2", "margin": "0.03,0.01"}
_NO_FRAME = "body { margin: 0; overflow: hidden } #mynetwork { border: 0 !important } center { display: none }"
_OUTSIDE_FILES = re.compile(r'<(link|script)\b[^>]*\b(href|src)="https?://[^>]*>(\s*</script>)?')


def _is_large(tree: Tree) -> bool:
    """Whether a tree has over five levels or eight leaves, and so is drawn from left to right to save room."""
    levels = [1] * len(tree)
    for index, word in enumerate(tree.words):
        if word.head is not None:
            levels[index] += levels[word.head]
    return max(levels) > 5 or tree.sizes.count(1) > 8


def _relation(word: Word) -> str:
    return shorten(word.deprel) + (f" {word.hint:+d}" if word.hint else "")


def _literal(text: str) -> str:
    """Graphviz reads entities such as `&lt;` even in plain labels."""
    escaped: str = graphviz.escape(text.replace("&", "&amp;"))
    return escaped


def dot(tree: Tree, tags: Sequence[str], signature: str = "") -> str:
    """Write a tree as DOT: lemmas and tags in the nodes; relations, and any hints, on the edges.

    A large tree has each relation before its word, and the tags under the pointer, which halves its width.
    """
    large = _is_large(tree)
    graph = graphviz.Digraph(comment=" ".join(signature.split()) or None)
    graph.attr(bgcolor="transparent", pad="0.03", **(_LARGE_GRAPH if large else _SMALL_GRAPH))
    lines = {"fontname": "Helvetica", "color": _MUTED, "penwidth": "0.7"}
    graph.attr(
        "node", fontsize="12", fontcolor=PALETTE["ink"].light, **lines, **(_LARGE_NODE if large else _SMALL_NODE)
    )
    graph.attr("edge", fontsize="10", fontcolor=_MUTED, arrowsize="0.5", **lines)
    for index, word in enumerate(tree.words):
        # A tooltip goes through Graphviz's escapes twice.
        tooltip = _literal(f"{tags[index]} {word.feats}".replace("\\", "\\\\"))
        graph.node(str(index), _one_line(word) if large else _two_lines(word, tags[index]), tooltip=tooltip)
        if word.head is not None and large:
            graph.edge(f"{word.head}:e", f"{index}:w")
        elif word.head is not None:
            graph.edge(str(word.head), str(index), _literal(f" {_relation(word)} "))
    source: str = graph.source
    return source


def _two_lines(word: Word, tag: str) -> str:
    label: str = graphviz.nohtml(r"\n".join(_literal(shorten(text)) for text in (word.lemma, tag) if text))
    return label


def _one_line(word: Word) -> str:
    relation, lemma = (xml(text).replace("\\", "\\\\") for text in (_relation(word), shorten(word.lemma)))
    return f'<<font color="{_MUTED}" point-size="10">{relation} </font>{lemma}>'


def draggable(tree: Tree, tags: Sequence[str], height: int, dark: bool = False) -> str:
    """A whole HTML page that asks for nothing outside itself. Users' text is only in labels, which are painted."""
    from pyvis.network import Network

    def colour(role: Role) -> str:
        return PALETTE[role].dark if dark else PALETTE[role].light

    network = Network(f"{height}px", directed=True, bgcolor=colour("paper"), cdn_resources="in_line")
    for index, word in enumerate(tree.words):
        edge = colour("muted" if index else "head")
        fill = {"background": colour("paper"), "border": edge}
        label = f"{shorten(word.lemma)}\n{shorten(tags[index])}"
        network.add_node(
            index, label, shape="box", color=fill | {"highlight": fill}, font={"color": colour("ink"), "size": 19}
        )
        if word.head is not None:
            font = {"color": colour("muted"), "strokeColor": colour("paper"), "strokeWidth": 4, "size": 16}
            arrows = {"to": {"enabled": True, "scaleFactor": 0.5}}
            network.add_edge(word.head, index, label=_relation(word), color=edge, font=font, arrows=arrows)
    network.set_options('{"layout": {"randomSeed": 1}, "physics": {"barnesHut": {"springLength": 105}}}')
    return _OUTSIDE_FILES.sub("", network.generate_html()).replace("</head>", f"<style>{_NO_FRAME}</style></head>", 1)
