"""What a model remembers of its training data: the lemmas, a fingerprint of each tree, and perhaps the sentences."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from engine.sections.section import Section
from engine.ud.sentence import Reference, Sentence, Token
from engine.ud.tree import Tree, Word

VERSION = 1


def content_lemmas(tree: Tree) -> list[str]:
    """The lemmas that tell one language from another."""
    return [word.lemma.lower() for word in tree.words if any(map(str.isalpha, word.lemma))]


def fingerprint(tree: Tree) -> int:
    """A digest of who depends on whom by which relation, whatever the tags and hints."""
    words = tree.words
    arcs = sorted(
        f"{word.lemma}\t{word.deprel}\t{'' if word.head is None else words[word.head].lemma}" for word in words
    )
    return int.from_bytes(blake2b("\n".join(arcs).encode(), digest_size=6).digest())


def vocabulary_section(sentences: Sequence[Sentence]) -> Section:
    counts = Counter(lemma for sentence in sentences for lemma in content_lemmas(sentence.tree))
    lemmas = sorted(counts)
    shares = np.array([counts[lemma] for lemma in lemmas], np.float32) / counts.total()
    prints = np.array(sorted({fingerprint(sentence.tree) for sentence in sentences}), np.uint64)
    return Section(VERSION, {"lemmas": lemmas}, {"shares": shares, "fingerprints": prints})


def sentences_section(sentences: Sequence[Sentence]) -> Section:
    stored = [
        [each.sent_id, each.tree.words, each.ids, known.order, known.forms, known.tokens, known.spaced]
        for each in sentences
        if (known := each.reference)
    ]
    return Section(VERSION, {"sentences": stored})


def read_sentences(section: Section) -> tuple[Sentence, ...]:
    sentences = []
    for number, (sent_id, words, ids, order, forms, tokens, spaced) in enumerate(section.data["sentences"], 1):
        tree = Tree(Word(*word) for word in words)
        if sorted(order) != list(range(len(tree))):
            raise ValueError(f"sentence {number} has no proper order")
        reference = Reference(tuple(order), tuple(forms), tuple(Token(*token) for token in tokens), spaced)
        sentences.append(Sentence(tree, tuple(ids), number, str(sent_id), reference=reference))
    return tuple(sentences)
