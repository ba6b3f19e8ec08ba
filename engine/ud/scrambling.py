"""Make an input for SR'19's shallow track (Mille et al. 2019) from an ordered sentence."""

from collections.abc import Iterable
from random import Random

from engine.ud.sentence import Sentence
from engine.ud.writing import format_word, lemma_comments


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

    # Output is numbered by position, which must not be mistaken for other numbers that the reference has as IDs.
    renumbered = sentence.sent_id.isdecimal() and sentence.sent_id != str(sentence.number)
    lines = ([f"# sent_id = {sentence.sent_id}"] if renumbered else []) + lemma_comments(sentence)
    for index in shuffled:
        word = sentence.tree.words[index]
        head = 0 if word.head is None else ids[word.head]
        lines.append(format_word(ids[index], word.lemma, forms.get(index, "_"), word, head, original_ids.get(index)))
    return "\n".join(lines) + "\n\n"


def layout_comment(opening: Iterable[Sentence]) -> str:
    """The line that opens a scrambled file whose first sentences have no `lin` to show its layout by."""
    return "" if any(word.hint for sentence in opening for word in sentence.tree.words) else "# layout = sr19\n"
