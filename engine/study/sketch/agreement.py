"""What agrees with what: pairs of words that share a feature's value far more often than chance would have it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.study.properties import Properties
from engine.study.sketch.claims import Claim
from engine.study.words import NOWHERE, Ints

FEATURES = ("Person", "Number", "Gender", "Case", "Animacy", "Definite", "NounClass", "Polite")
"""The features of Universal Dependencies that languages agree in."""
_LEAST_CASES = 8
_FULL, _PARTIAL = 0.7, 0.4
"""Cohen's kappa is 0 for chance and 1 for agreement without exception."""
_ENOUGH_FOR_PARTIAL = 100
_LEAST_UNUSUAL = 3
"""So many agreeing pairs must have another value than the commonest."""


@dataclass(frozen=True, kw_only=True)
class Agreement(Claim):
    """A target that takes a feature's value from its controller, among the pairs where both have the feature."""

    target: str
    controller: str
    relation: str
    feature: str
    chance: float
    """The share that would have the same value if the two were independent."""


def _pairs(properties: Properties) -> Iterator[tuple[str, str, str, Ints, Ints]]:
    """Each kind of target, its controller and their relation, with the rows of both."""
    words, subjects = properties.words, properties.link("subject")
    tag, relation = words.upos.among, words.universal.among
    annotated = ~np.array([each.borrowed for each in words.sentences])[words.sentence]
    nouns = np.where(tag("NOUN", "PROPN")[words.head], words.head, NOWHERE)
    participles = tag("VERB") & properties["VerbForm"].among("Part")
    kinds = [
        ("verb", "subject", "nsubj", tag("VERB") & ~participles, subjects),
        ("auxiliary or copula", "subject", "nsubj", relation("aux", "cop"), properties.link("head.subject")),
        ("participle", "subject", "nsubj", participles, subjects),
        ("predicate adjective", "subject", "nsubj", tag("ADJ"), subjects),
        ("verb", "object", "obj", tag("VERB"), words.dependent(relation("obj"))),
        ("determiner", "noun", "det", relation("det"), nouns),
        ("adjective", "noun", "amod", relation("amod"), nouns),
        ("numeral", "noun", "nummod", relation("nummod"), nouns),
        ("participle", "noun", "acl", participles & relation("acl") & (subjects == NOWHERE), nouns),
        ("genitive marker", "head noun", "case", relation("case") & relation("nmod")[words.head], nouns[words.head]),
    ]
    for target, controller, name, chosen, controllers in kinds:
        rows = np.flatnonzero(chosen & annotated & (controllers != NOWHERE))
        yield target, controller, name, rows, controllers[rows]


def agreements(properties: Properties) -> Iterator[Agreement]:
    """Each target, controller and feature for which the treebank shows agreement."""
    words = properties.words
    for target, controller, relation, rows, controllers in _pairs(properties):
        for feature in (name for name in FEATURES if name in words.feature_names):
            values = properties[feature]
            both = (values.codes[rows] > 0) & (values.codes[controllers] > 0)
            own, other = values.codes[rows[both]], values.codes[controllers[both]]
            same = own == other
            if len(own) < _LEAST_CASES or same.sum() - np.bincount(own[same], minlength=1).max() < _LEAST_UNUSUAL:
                continue
            first, second = (np.bincount(each, minlength=len(values.values)) / len(own) for each in (own, other))
            chance = float(first @ second)
            kappa = (same.mean() - chance) / (1 - chance)
            if kappa >= _FULL or (kappa >= _PARTIAL and len(own) >= _ENOUGH_FOR_PARTIAL):
                verb = "agrees" if kappa >= _FULL else "often agrees"
                cases = words.cases(rows[both], controllers[both])
                yield Agreement(
                    text=f"The {target} {verb} with its {controller} in {feature}",
                    holds=cases[same],
                    fails=cases[~same],
                    target=target,
                    controller=controller,
                    relation=relation,
                    feature=feature,
                    chance=chance,
                )
