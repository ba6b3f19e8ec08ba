"""Make an input for SR'19's shallow track (Mille et al. 2019) from an ordered sentence."""

from random import Random

from engine.ud.sentence import Sentence
from engine.ud.writing import format_word


def scramble(sentence: Sentence, seed: int = 0, *, keep_reference: bool = False) -> str:
    """The sentence in the layout `sr19`: shuffled and renumbered, with lemmas in column 2 and hints as `lin`.

    With `keep_reference` it also has its forms and `original_id`, as the training files do. The shuffle starts from
    canonical order, so knowing the seed does not help to undo it.
    """
    shuffled = list(range(len(sentence.tree)))
    Random(f"{seed} {sentence.number}").shuffle(shuffled)
    ids = {word: word_id for word_id, word in enumerate(shuffled, start=1)}
    reference = sentence.reference if keep_reference else None
    original_ids = {word: place for place, word in enumerate(reference.order, start=1)} if reference else {}
    forms = dict(zip(reference.order, reference.forms, strict=False)) if reference else {}

    lines = []
    for index in shuffled:
        word = sentence.tree.words[index]
        head = 0 if word.head is None else ids[word.head]
        lines.append(format_word(ids[index], word.lemma, forms.get(index, "_"), word, head, original_ids.get(index)))
    return "\n".join(lines) + "\n\n"
