"""A new ordering model needs only its class, its explainer and a line in the registry."""

from collections import Counter

import numpy as np
import pytest

from engine import Settings, Tree, Word, explain, load_model, realize
from engine.explanation.contest import contest
from engine.explanation.explainer import Explainer
from engine.learning.corpus import Corpus
from engine.ordering.search.loglinear import LogLinearModel
from engine.ordering.search.orders import DomainScores
from engine.ordering.treebank import treebanks
from engine.sections.registry import SECTIONS, SectionKind
from engine.sections.section import Section
from engine.training.model import assemble, train_sections
from tests.explanation.samples import toy_model
from tests.ordering import toy


class SideModel(LogLinearModel):
    """Each relation scores 1 on its commoner side of the head."""

    VERSION = 1

    def __init__(self, before):
        self.before = before

    def scores(self, tree, domains):
        for members in domains:
            pairs = np.zeros((3, len(members) + 1, len(members) + 1))
            for number, word in enumerate(members[1:], 1):
                pairs[(0, number, 0) if tree.words[word].deprel in self.before else (0, 0, number)] = 1
            yield DomainScores(pairs, np.zeros((1, *pairs.shape[1:])))

    def evidence(self, tree, rule):
        return []

    def browse(self, query, settings):
        return 0, []

    def cases(self, source, treebank):
        return []

    def section(self):
        return Section(self.VERSION, {"before": self.before})

    @classmethod
    def from_section(cls, section):
        return cls(section.data["before"])


class SideExplainer(Explainer):
    entries = "Sides"


def train_sides(corpus, progress):
    balance = Counter()
    for _, tree, _, sequence in corpus.view(treebanks)[0].domains:
        for place, word in enumerate(sequence):
            balance[tree.words[word].deprel] += np.sign(sequence.middle - place)
    return SideModel(sorted(+balance))


def test_a_registered_model_trains_is_saved_realizes_and_explains_itself(monkeypatch, tmp_path):
    others = toy_model()
    kind = SectionKind(
        "sides", f"{__name__}:SideModel", f"{__name__}:train_sides", explainer=f"{__name__}:SideExplainer"
    )
    monkeypatch.setitem(SECTIONS, kind.name, kind)
    corpus = Corpus(sentences=tuple(toy.treebank(40)))
    sections = {**others.parts.sections, **dict(train_sections(corpus, [kind.name], {}))}
    assemble(others.card, sections, corpus).save(tmp_path / "sides.ordino")

    tree = Tree([Word("see", "VERB"), Word("owl", deprel="obj", head=0), Word("cat", deprel="nsubj", head=0)])
    result = realize(tree, load_model(tmp_path / "sides.ordino"), Settings(order="sides", inflect="none"))
    found = explain(result, "owl cat see")
    assert result.text.lower() == "cat see owl"
    assert found.log_odds == pytest.approx(1)
    assert found.because == "“owl” follows “see” because of all the sides on the 2 dependents."
    assert len(contest(found.baseline, 0).candidates) == 5
