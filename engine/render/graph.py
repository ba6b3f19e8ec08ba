"""The input graph, unordered: as DOT for Graphviz, and as a pyvis page whose words can be dragged.

A large tree is shown folded: a folded word stands for its whole subtree, and says how many words it hides.
"""

import re
from collections.abc import Collection, Iterator, Sequence

import graphviz

from engine.render.escaping import xml
from engine.render.palette import PALETTE, Role
from engine.ud.tree import Tree, Word

SMALLEST_TYPE = 12
"""In pixels. A page shows a graph at a scale that keeps its relations this large, and scrolls it if need be."""
RELATION_SIZE = 11
"""In Graphviz's units."""
_MOST_SHOWN = 45
_DRAGGED_RELATION_SIZE = 16
_MUTED = PALETTE["muted"].light
_SMALL_GRAPH = {"ranksep": "0.16", "nodesep": "0.22"}
_SMALL_NODE = {"shape": "box", "style": "rounded", "height": "0.2", "width": "0.5", "margin": "0.09,0.035"}
_LARGE_GRAPH = {"rankdir": "LR", "ranksep": "0.25", "nodesep": "0.02"}
_LARGE_NODE = {"shape": "plaintext", "height": "0.2", "width": "0.2", "margin": "0.03,0.01"}
_NO_FRAME = "body { margin: 0; overflow: hidden } #mynetwork { border: 0 !important } center { display: none }"
_KEEP_LEGIBLE = f"""<script>
network.once("stabilizationIterationsDone", () => setTimeout(() => {{
  const scale = {SMALLEST_TYPE / _DRAGGED_RELATION_SIZE};
  if (network.getScale() < scale) network.focus(0, {{ scale }});
}}));
</script>"""
_OUTSIDE_FILES = re.compile(r'<(link|script)\b[^>]*\b(href|src)="https?://[^>]*>(\s*</script>)?')


def _is_large(tree: Tree) -> bool:
    """Whether a tree has over five levels or eight leaves, and so is drawn from left to right to save room."""
    levels = [1] * len(tree)
    for index, word in enumerate(tree.words):
        if word.head is not None:
            levels[index] += levels[word.head]
    return max(levels) > 5 or tree.sizes.count(1) > 8


def _relation(word: Word) -> str:
    return word.deprel + (f" {word.hint:+d}" if word.hint else "")


def _literal(text: str) -> str:
    """Graphviz reads entities such as `&lt;` even in plain labels."""
    escaped: str = graphviz.escape(text.replace("&", "&amp;"))
    return escaped


def first_folds(tree: Tree) -> set[int]:
    """The words to fold so that a long sentence can be taken in. Those nearest the root are unfolded first."""
    shown, folded = [0, *tree.dependents[0]], set()
    for word in shown:
        if word and tree.dependents[word]:
            if len(shown) + len(tree.dependents[word]) <= _MOST_SHOWN:
                shown += tree.dependents[word]
            else:
                folded |= {each for each in tree.subtree(word) if tree.sizes[each] > _MOST_SHOWN // 4}
                folded.add(word)
    return folded


def _shown(tree: Tree, folded: Collection[int]) -> Iterator[tuple[int, Word, str]]:
    """Each word that is not hidden, with its index before it, and after it the mark of what it hides."""
    index = 0
    while index < len(tree):
        hidden = tree.sizes[index] - 1 if index in folded else 0
        yield index, tree.words[index], f" [+{hidden}]" if hidden else ""
        index += 1 + hidden


def dot(tree: Tree, tags: Sequence[str], signature: str = "", folded: Collection[int] = ()) -> str:
    """Write a tree as DOT: lemmas and tags in the nodes; relations, and any hints, on the edges.

    A large tree has each relation before its word, and the tags under the pointer, which halves its width. Nodes are
    named by their words' indices, and those that can be folded have the class `foldable`.
    """
    large = _is_large(tree)
    graph = graphviz.Digraph(comment=" ".join(signature.split()) or None)
    graph.attr(bgcolor="transparent", pad="0.03", **(_LARGE_GRAPH if large else _SMALL_GRAPH))
    lines = {"fontname": "Helvetica", "color": _MUTED, "penwidth": "0.7"}
    graph.attr(
        "node", fontsize="13", fontcolor=PALETTE["ink"].light, **lines, **(_LARGE_NODE if large else _SMALL_NODE)
    )
    graph.attr("edge", fontsize=str(RELATION_SIZE), fontcolor=_MUTED, arrowsize="0.5", **lines)
    for index, word, mark in _shown(tree, folded):
        # A tooltip goes through Graphviz's escapes twice.
        tooltip = _literal(f"{tags[index]} {word.feats}".replace("\\", "\\\\"))
        label = _one_line(word, mark) if large else _two_lines(word.lemma + mark, tags[index])
        kind = {"class": "foldable"} if tree.dependents[index] else {}
        graph.node(str(index), label, tooltip=tooltip, **kind)
        if word.head is not None and large:
            graph.edge(f"{word.head}:e", f"{index}:w")
        elif word.head is not None:
            graph.edge(str(word.head), str(index), _literal(f" {_relation(word)} "))
    source: str = graph.source
    return source


def _two_lines(lemma: str, tag: str) -> str:
    label: str = graphviz.nohtml(r"\n".join(_literal(text) for text in (lemma, tag) if text))
    return label


def _one_line(word: Word, mark: str) -> str:
    relation, lemma = (xml(text).replace("\\", "\\\\") for text in (_relation(word), word.lemma + mark))
    return f'<<font color="{_MUTED}" point-size="{RELATION_SIZE}">{relation} </font>{lemma}>'


def draggable(tree: Tree, tags: Sequence[str], height: int, dark: bool = False, folded: Collection[int] = ()) -> str:
    """A whole HTML page that asks for nothing outside itself. Users' text is only in labels, which are painted."""
    from pyvis.network import Network

    def colour(role: Role) -> str:
        return PALETTE[role].dark if dark else PALETTE[role].light

    network = Network(f"{height}px", directed=True, bgcolor=colour("paper"), cdn_resources="in_line")
    for index, word, mark in _shown(tree, folded):
        edge = colour("muted" if index else "head")
        fill = {"background": colour("paper"), "border": edge}
        label = f"{word.lemma}{mark}\n{tags[index]}"
        network.add_node(
            index, label, shape="box", color=fill | {"highlight": fill}, font={"color": colour("ink"), "size": 19}
        )
        if word.head is not None:
            font = {
                "color": colour("muted"),
                "strokeColor": colour("paper"),
                "strokeWidth": 4,
                "size": _DRAGGED_RELATION_SIZE,
            }
            arrows = {"to": {"enabled": True, "scaleFactor": 0.5}}
            network.add_edge(word.head, index, label=_relation(word), color=edge, font=font, arrows=arrows)
    network.set_options('{"layout": {"randomSeed": 1}, "physics": {"barnesHut": {"springLength": 105}}}')
    page, _, _ = _OUTSIDE_FILES.sub("", network.generate_html()).rpartition("</body>")
    return f"{page}<style>{_NO_FRAME}</style>{_KEEP_LEGIBLE}</body></html>"
