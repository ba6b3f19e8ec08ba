import gc
import weakref
from dataclasses import replace

import pytest

from engine import Model, ModelError, realize
from engine.learning.choice import in_words
from engine.morphology.cues import WORDINGS
from engine.sections import parts
from engine.sections.parts import Parts
from engine.sections.registry import SECTIONS, SectionKind
from engine.sections.section import Section
from tests.models.test_file import VERSION_1


class Counter:
    """Each version stores twice the number of the one before."""

    VERSION = 3

    @staticmethod
    def migrate(section):
        return replace(section, version=section.version + 1, data={"n": 2 * section.data["n"]})

    @staticmethod
    def from_section(section):
        return section.data["n"]


@pytest.mark.parametrize(("version", "want"), [(1, 4), (2, 2), (3, 1)])
def test_an_older_section_is_migrated_step_by_step(monkeypatch, version, want):
    monkeypatch.setitem(SECTIONS, "counter", SectionKind("counter", f"{__name__}:Counter", ""))
    assert Parts({"counter": Section(version, {"n": 1})})["counter"] == want


def test_a_model_without_an_optional_section_works_and_says_what_it_cannot_do():
    model = Model(VERSION_1)
    model.check()
    assert SECTIONS["agreement"].lacking in model.limitations
    assert realize(model.sentences[0], model).to_json()["completed"] == []
    with pytest.raises(ModelError, match="it cannot supply the features"):
        model.parts["agreement"]


def test_the_cues_of_version_1_keep_their_weights_under_keys():
    model = Model(VERSION_1)
    old = model.parts.sections["morphology.completion"].data["cues"]
    new = model.morphology.completer.section().data["cues"]
    assert old and [in_words(cue, WORDINGS | {"always": "always"}) for cue in new] == old


def test_a_model_that_nobody_holds_leaves_memory():
    model = Model(VERSION_1)
    ordering = weakref.ref(model.ordering("irtg"))
    del model
    gc.collect()
    assert ordering() is None


def test_only_the_ordering_models_used_last_stay_unpacked(monkeypatch):
    monkeypatch.setattr(parts, "_recent", type(parts._recent)())
    models = [Model(VERSION_1) for _ in range(parts.MAX_ORDERINGS + 1)]
    orderings = [weakref.ref(model.ordering("irtg")) for model in models]
    gc.collect()
    assert [each() is None for each in orderings] == [True] + [False] * parts.MAX_ORDERINGS
