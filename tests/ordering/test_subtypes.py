"""Copies of sentences without the subtypes that a source always gives."""

from engine import Sentence, Tree, Word
from engine.ordering.maxent.subtypes import unsubtyped


def sentence(source, *relations):
    words = [Word("go"), *(Word("w", deprel=relation, head=0) for relation in relations)]
    return Sentence(Tree(words), tuple(range(1, len(words) + 1)), source=source)


def test_only_the_subtype_that_stands_in_for_the_bare_relation_goes():
    always = [sentence("always", "aux:tense", "aux:tense", "aux:pass")] * 3
    sometimes = [sentence("sometimes", "aux:tense", "aux:tense", "aux")] * 3
    copies = list(unsubtyped(always + sometimes, 1, 0))
    assert [[word.deprel for word in each.tree.words[1:]] for each in copies] == [["aux", "aux", "aux:pass"]] * 3
