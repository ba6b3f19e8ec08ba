"""What the choice of a host can see. A model file keeps its own list of templates.

A template is a demand, and then properties: of the word W, its head D, the host H, and the phrase T that W leaves to
stand beside it. `steps` counts the levels that W rises, and `path` lists their relations. `scope` has a value where
the host is the clause that W asks about. A constraint is a template with values,
and its key in a model file parts them by tabs.

>>> print(HostConstraint("stay W.rel W.whphrase D.rel\\tobj\\tinterrogative\\txcomp"))
obj (a wh-phrase, interrogative) stays with its head (itself xcomp)
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product, repeat
from operator import call, itemgetter
from typing import NamedTuple

from engine.ordering.lifts.scope import is_wh
from engine.ordering.properties import PROPERTIES, Columns, in_words
from engine.ud.projectivity import ancestors
from engine.ud.tree import Tree

MOST_STEPS = 4
"""Ancestors further above the head than this are not told apart by constraints."""
STAY, RISE, HOST, RARE = "stay", "rise", "host", "rare"
"""What a template speaks of: the head as host, a higher host, either, or the head of a word that is seldom lifted."""

_FAMILIES = {
    "the word": """
        stay; stay W.rel; stay W.rel W.upos; stay W.rel W.lemma; stay W.rel W.weight; stay W.rel W.marker
        stay W.rel W.case; stay W.rel W.rank; stay W.rel W.lemma W.rank; stay W.rel W.xpos; stay W.rel W.punct
        stay W.rel W.core
    """,
    "its head": """
        stay W.rel D.rel; stay W.rel D.upos; stay W.rel D.lemma; stay W.rel D.xpos; stay W.rel D.det; stay W.rel D.deps
        stay W.rel D.adverb; stay W.rel D.marker; stay W.rel D.rel W.weight; stay W.rel D.rel W.marker
        stay W.rel D.rel W.lemma; stay W.rel D.rel D.upos; stay W.rel D.rel D.deps; stay W.rel D.rel W.rank
        stay W.rel D.upos W.marker; stay W.rel D.rel D.verbform; stay D.rel; stay D.rel W.marker; stay D.rel D.feats
    """,
    "the path": """
        rise steps; rise W.rel steps; rise W.rel path; rise W.rel T.rel H.upos; rise W.rel H.upos; rise W.rel H.rel
        rise W.rel T.rel H.lemma; rise W.rel T.rel H.core; rise W.rel T.rel H.rel; rise W.rel T.rel T.marker
        rise W.rel W.marker H.upos; rise W.rel W.lemma H.upos; rise W.rel T.rel H.verbform; rise W.rel T.rel T.side
        rise path; rise W.rel T.rel H.upos W.weight; rise W.rel T.rel; rise T.rel H.upos
    """,
    "wh-phrases": """
        stay W.whphrase; stay W.whphrase D.rel; stay W.whphrase W.rel D.upos; stay W.whphrase D.rel D.sentence
        stay W.whphrase D.marker; stay W.whphrase D.rel D.marker; rise W.whphrase T.rel; rise W.whphrase T.clause
        rise W.whphrase T.rel H.clause; rise W.whphrase T.rel H.lemma; rise W.whphrase T.upos; rise W.whphrase steps
        host W.whphrase H.clause; host W.whphrase H.rel H.clause; host W.whphrase H.upos; host W.whphrase H.marker
        host W.whphrase H.subject; stay W.whphrase W.rel; stay W.whphrase D.upos; rise W.whphrase T.upos H.clause
        rise W.whphrase T.upos T.clause H.clause; rise W.whphrase T.marker H.clause
    """,
    "wh-phrases of either kind": """
        stay W.moves; stay W.moves W.rel; stay W.moves D.rel; stay W.moves D.rel D.marker; stay W.moves D.upos D.clause
        rise W.moves T.rel; rise W.moves T.rel H.lemma; rise W.moves T.rel H.aux; rise W.moves T.rel H.clause H.core
        host W.moves H.marker; host W.moves H.clause; host W.moves H.subordinated; host W.moves H.upos H.subject
    """,
    "scope": "rise W.moves scope; rise W.whphrase T.rel scope",
    "stranding": """
        stay W.rel D.whphrase; stay W.rel D.whphrase D.lemma; stay W.rel W.lemma D.whphrase; stay W.rel D.whphrase D.rel
        stay W.rel D.whphrase D.upos; rise W.rel D.whphrase steps; rise W.rel D.whphrase H.clause
    """,
    "seldom lifted": "rare; rare W.rel",
}
TEMPLATES = [
    each.strip() for family in _FAMILIES.values() for line in family.strip().splitlines() for each in line.split(";")
]

WH_PROPERTIES = ("whphrase", "moves")
"""Only wh-phrases meet a constraint that asks for one of these."""
TO_SCOPE = "rise W.moves scope\twh\tscope"
_PATH = ("steps", "path", "scope")
_ROLES = "WDHT"

Filled = tuple[str, ...]
"""A template's name and its values. If none of them is empty, they are the parts of a constraint's key."""


class Template(NamedTuple):
    """A template, taken apart."""

    name: str
    demand: str
    asked: tuple[tuple[int, str], ...]
    """Each property, after the number of its role. Those of the path have the role -1."""
    wh: tuple[bool, bool]
    """Whether it applies only where W is a wh-phrase, and only where D is."""

    @classmethod
    def of(cls, name: str) -> "Template":
        demand, *parts = name.split()
        asked = tuple((-1, part) if part in _PATH else (_ROLES.index(part[0]), part[2:]) for part in parts)
        if demand not in (STAY, RISE, HOST, RARE) or not all(role < 0 or each in PROPERTIES for role, each in asked):
            raise ValueError(f"there is no template {name}")
        of_wh = {role for role, each in asked if each in WH_PROPERTIES}
        return cls(name, demand, asked, (0 in of_wh, 1 in of_wh))


def candidate_hosts(tree: Tree, word: int) -> list[int]:
    """The ancestors that constraints tell apart, the head first."""
    return list(islice(ancestors(tree, word), MOST_STEPS + 1))


class _Group:
    """Templates that apply together. Most ask about the same few properties, which are looked up once."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._names = tuple(each.name for each in templates)
        asked = sorted({pair for each in templates for pair in each.asked}, key=lambda pair: (pair[0] < 0, pair))
        self._of_words = [(role, name) for role, name in asked if role >= 0]
        self._of_path = [name for role, name in asked if role < 0]
        # Each picks its template's name and values. Of one place alone, itemgetter would give no tuple.
        self._pickers = [
            itemgetter(number, *(len(templates) + asked.index(pair) for pair in each.asked))
            if each.asked
            else itemgetter(slice(number, number + 1))
            for number, each in enumerate(templates)
        ]

    def filled(self, described: Columns, words: Sequence[int], of_path: Mapping[str, str]) -> Iterator[Filled]:
        of_words = [described[name][words[role]] for role, name in self._of_words]
        return map(call, self._pickers, repeat((*self._names, *of_words, *map(of_path.__getitem__, self._of_path))))


class TemplateSet:
    """Some templates, sorted by the words and hosts that they can apply to."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, templates = names, list(map(Template.of, names))
        self._applying = {
            (demand, wh): _Group(
                [
                    each
                    for each in templates
                    if (each.demand == demand or (each.demand == HOST and demand != RARE))
                    and wh[0] >= each.wh[0]
                    and wh[1] >= each.wh[1]
                ]
            )
            for demand in (STAY, RISE, RARE)
            for wh in product((False, True), repeat=2)
        }

    def filled(
        self, demand: str, described: Columns, word: int, path: Sequence[int], scope: int | None = None
    ) -> Iterator[Filled]:
        """The templates that apply to a word if the last of `path`, which starts at its head, hosts it."""
        of_path = {"steps": str(len(path) - 1), "path": " ".join(map(described["rel"].__getitem__, path[:-1]))}
        of_path["scope"] = "scope" if path[-1] == scope else ""
        group = self._applying[demand, (is_wh(described, word), is_wh(described, path[0]))]
        return group.filled(described, (word, path[0], path[-1], path[-2:][0]), of_path)


class HostConstraint(NamedTuple):
    """One constraint on the choice of a host."""

    key: str

    @property
    def template(self) -> Template:
        return Template.of(self.key.partition("\t")[0])

    def conditions(self, role: str) -> dict[str, str]:
        """The properties asked of one role, with their values. The empty role is the path."""
        number = _ROLES.index(role) if role else -1
        pairs = zip(self.template.asked, self.key.split("\t")[1:], strict=True)
        return {name: value for (own, name), value in pairs if own == number}

    def __str__(self) -> str:
        word, head, host, left, path = map(self.conditions, (*_ROLES, ""))
        demand, subject = self.template.demand, in_words(word)
        if demand == RARE:
            return f"{subject}, where it is seldom lifted, stays with its head"
        if demand == STAY:
            return f"{subject} stays with its {in_words(head, 'head')}"
        if demand == HOST:
            return f"{subject} is ordered in the phrase of a {in_words(host, 'word')}"
        text = f"{subject} leaves its {in_words(head, 'head')}"
        if "steps" in path:
            text += f" and rises {path['steps']} {'level' if path['steps'] == '1' else 'levels'}"
        if "path" in path:
            text += f" and rises out of {' and '.join(path['path'].split())}"
        if left:
            text += f", out of the {in_words(left, '' if 'rel' in left else 'phrase')}"
        if "scope" in path:
            return f"{text} for the clause that it asks about"
        return f"{text} for a {in_words(host, 'word')}" if host else text
