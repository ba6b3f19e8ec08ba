"""The seq2seq's input symbols, and the edit actions that it writes a form with.

>>> " ".join(Request("family", Tags("NOUN", "NNS", "Number=Plur"), position=2).symbols())
'<L> f a m i l y </L> <P> UPOS=NOUN XPOS=NNS </P> <T> Number=Plur original_id=2 </T>'
>>> actions_between("try", "tries")
['<copy>', '<copy>', '<drop>', 'i', 'e', 's', '<end>']
"""

from typing import NamedTuple

from engine.lexicon.spelling import mark_reduplication, shared_start
from engine.lexicon.tags import Tags, features

FIXED_ACTIONS = ("<end>", "<copy>", "<drop>")
"""Any other action is a letter to write. `<end>` also stands before the first action."""
END, COPY, DROP = range(3)
UNKNOWN = "<unk>"
"""The first input symbol, which stands for every letter that training did not see."""
LAST_POSITION = 30
_MAX_FEATURES = 24


class Request(NamedTuple):
    """A word to inflect."""

    lemma: str
    tags: Tags
    position: int | None = None
    """The place in the sentence, from 1, for a model that uses it."""

    def symbols(self) -> list[str]:
        """Spell the input as in Figure 7 of Kovács et al. (2019)."""
        parts = [f"{name}={tag}" for name, tag in (("UPOS", self.tags.upos), ("XPOS", self.tags.xpos)) if tag]
        place = [] if self.position is None else [f"original_id={min(self.position, LAST_POSITION)}"]
        pairs = features(self.tags.feats)[:_MAX_FEATURES]
        return ["<L>", *self.lemma, "</L>", "<P>", *parts, "</P>", "<T>", *pairs, *place, "</T>"]


def actions_between(lemma: str, form: str) -> list[str]:
    """Copy as many letters as can be, and as early as can be; between copies, drop before writing."""
    from rapidfuzz.distance import LCSseq

    form = mark_reduplication(lemma, form)
    start = shared_start(lemma, form)
    lemma, form = lemma[start:], form[start:]
    actions = [FIXED_ACTIONS[COPY]] * start
    read = written = 0
    # The aligner prefers late matches, so it is given both words backwards.
    blocks = LCSseq.editops(lemma[::-1], form[::-1]).as_matching_blocks()
    for block in reversed([block for block in blocks if block.size]):
        source, target = len(lemma) - block.a - block.size, len(form) - block.b - block.size
        actions += [FIXED_ACTIONS[DROP]] * (source - read) + list(form[written:target])
        actions += [FIXED_ACTIONS[COPY]] * block.size
        read, written = source + block.size, target + block.size
    return [*actions, *[FIXED_ACTIONS[DROP]] * (len(lemma) - read), *form[written:], FIXED_ACTIONS[END]]
