"""The input graph, unordered: as DOT for Graphviz, and as a pyvis page whose words can be dragged."""

import re
from collections.abc import Sequence

import graphviz

from engine.render.palette import PALETTE, Role
from engine.render.svg import shorten
from engine.ud.tree import Tree, Word

_NO_FRAME = "body { margin: 0; overflow: hidden } #mynetwork { border: 0 !important } center { display: none }"
_OUTSIDE_FILES = re.compile(r'<(link|script)\b[^>]*\b(href|src)="https?://[^>]*>(\s*</script>)?')


def is_large(tree: Tree) -> bool:
    """Whether a tree has over three levels or six leaves, and so is drawn from left to right to save room."""
    levels = [1] * len(tree)
    for index, word in enumerate(tree.words):
        if word.head is not None:
            levels[index] += levels[word.head]
    return max(levels) > 3 or tree.sizes.count(1) > 6


def _relation(word: Word) -> str:
    return shorten(word.deprel) + (f" {word.hint:+d}" if word.hint else "")


def _literal(text: str) -> str:
    """Graphviz reads entities such as `&lt;` even in plain labels."""
    escaped: str = graphviz.escape(text.replace("&", "&amp;"))
    return escaped


def dot(tree: Tree, tags: Sequence[str], signature: str = "") -> str:
    """Write a tree as DOT: lemmas and tags in the nodes; relations, and any hints, on the edges."""
    sideways = is_large(tree)
    ink, muted = PALETTE["ink"].light, PALETTE["muted"].light
    graph = graphviz.Digraph(comment=" ".join(signature.split()) or None)
    graph.attr(rankdir="LR" if sideways else "TB", bgcolor="transparent", ranksep="0.16", pad="0.03")
    graph.attr(nodesep="0.07" if sideways else "0.3")
    graph.attr("node", shape="box", style="rounded", height="0.2", width="0.5", margin="0.09,0.035", fontsize="12")
    graph.attr("node", fontname="Helvetica", color=muted, fontcolor=ink, penwidth="0.7")
    graph.attr(
        "edge", fontname="Helvetica", fontsize="10", color=muted, fontcolor=muted, arrowsize="0.55", penwidth="0.7"
    )
    for index, word in enumerate(tree.words):
        lines = [_literal(shorten(text)) for text in (word.lemma, tags[index]) if text]
        label = graphviz.nohtml((" · " if sideways else r"\n").join(lines))
        # A tooltip goes through Graphviz's escapes twice.
        graph.node(str(index), label, tooltip=_literal(word.feats.replace("\\", "\\\\") or "no features"))
        if word.head is not None:
            graph.edge(str(word.head), str(index), _literal(f" {_relation(word)} "))
    source: str = graph.source
    return source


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
