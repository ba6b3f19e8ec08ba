"""What if? A tree as a table that can be edited, and the way back from the table to a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.ud.reading.fields import read_features, read_relation, read_upos
from engine.ud.sentence import Notice, Sentence
from engine.ud.tree import Tree, Word, inverse


class Entry(NamedTuple):
    """One word. Its `id` stays through all edits, and the root's `head` is 0."""

    id: int
    lemma: str
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None
    deprel: str = ""
    hint: int | None = None


Table = tuple[Entry, ...]


def table_of(sentence: Sentence, order: Sequence[int]) -> Table:
    """A sentence's words in this order, numbered from 1."""
    ids: dict[int | None, int] = {word: number for number, word in enumerate(order, 1)}
    words = [sentence.tree.words[word] for word in order]
    return tuple(
        Entry(number, word.lemma, word.upos, word.xpos, word.feats, ids.get(word.head, 0), word.deprel, word.hint)
        for number, word in enumerate(words, 1)
    )


def without(table: Table, removed: int) -> Table:
    """Remove a word, with all that depends on it."""
    gone = {removed}
    while more := {entry.id for entry in table if entry.head in gone} - gone:
        gone |= more
    return tuple(entry for entry in table if entry.id not in gone)


def sentence_of(table: Table, original: Table, lemmatized: bool = True) -> Sentence:
    """The edited tree, whose `ids` are the table's. Raises `InputError` if the edits broke it.

    A hint or an XPOS tag that an edit has made stale is dropped, with a notice.
    """
    _check_heads(table)
    before, index = {entry.id: entry for entry in original}, {entry.id: at for at, entry in enumerate(table)}
    words, notices = [], []
    for entry in table:
        word, old = _word(entry, index.get(entry.head or 0)), before.get(entry.id)
        if old and word.hint and word.hint == old.hint and (entry.head, word.deprel) != (old.head, old.deprel):
            word = word._replace(hint=None)
            notices.append(Notice(f"The hint of {_name(entry)} is ignored, since its head or relation has changed."))
        if old and word.xpos and word.xpos == old.xpos and (word.upos, word.feats) != (old.upos, old.feats):
            word = word._replace(xpos="")
            notices.append(Notice(f"The XPOS of {_name(entry)} is ignored, since its tag or features have changed."))
        words.append(word)
    tree, places = Tree.arranged(words)
    ids = tuple(table[at].id for at in inverse(places))
    return Sentence(tree, ids, sent_id="edited", lemmatized=lemmatized, notices=tuple(notices))


def _name(entry: Entry) -> str:
    return f"word {entry.id}" + f" (“{entry.lemma}”)" * bool(entry.lemma.strip())


def _word(entry: Entry, head: int | None) -> Word:
    lemma, upos, xpos, feats, deprel = (
        " ".join(cell.split()) for cell in (entry.lemma, entry.upos, entry.xpos, entry.feats, entry.deprel)
    )
    if not lemma:
        raise InputError(f"{_name(entry)} has no lemma")
    try:
        features = read_features(feats or "_")
    except InputError as error:
        raise InputError(f"{_name(entry)}: {error}") from error
    relation = read_relation(deprel or "_")
    if relation == "root" and head is not None:
        raise InputError(f"{_name(entry)} has a head, so its relation cannot be root")
    hint = None if head is None else entry.hint or features.hint
    tags = read_upos(upos), "" if xpos == "_" else xpos
    return Word(lemma, *tags, features.feats, "root" if head is None else relation, head, hint)


def _check_heads(table: Table) -> None:
    entries = {entry.id: entry for entry in table}
    for entry in table:
        if entry.head is None:
            raise InputError(f"{_name(entry)} has no head; the root's is 0")
        if entry.head and entry.head not in entries:
            raise InputError(f"the head of {_name(entry)} is {entry.head}, and there is no such word")
    if len(roots := [entry for entry in table if not entry.head]) > 1:
        raise InputError(f"{_name(roots[0])} and {_name(roots[1])} both have the head 0, and a tree has one root")
    rooted = {0}
    for entry in table:
        path = [entry.id]
        while (head := entries[path[-1]].head or 0) not in rooted:
            if head in path:
                circle = [*path[path.index(head) :], head]
                raise InputError("the heads form a cycle: " + " → ".join(_name(entries[each]) for each in circle[:12]))
            path.append(head)
        rooted.update(path)
