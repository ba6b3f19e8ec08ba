"""Check that a sentence's HEAD column makes a tree, and mend it where a parser left several roots."""

from collections.abc import Sequence

from engine.errors import InputError
from engine.ud.reading.blocks import whole_number
from engine.ud.reading.fields import is_universal
from engine.ud.reading.rows import quote
from engine.ud.sentence import Notice, Row
from engine.ud.tree import Tree, Word


def read_heads(rows: Sequence[Row], notices: list[Notice]) -> list[int | None]:
    """The index of each word's head, with None for a root. Every word leads to a root."""
    if all(row.head == "_" for row in rows) and (len(rows) > 1 or rows[0].deprel.lower() != "root"):
        raise InputError("no HEAD on any word: tagged but not parsed", rows[0].line)
    heads: list[int | None] = []
    for row in rows:
        head = whole_number(row.head)
        if row.deprel.lower() == "root" and row.head.lower() in ("_", "-", "-1", "root", row.id):
            notices.append(Notice(f"the root's HEAD is {row.head}, and is read as 0", row.line))
            head = 0
        if head is None:
            cause = "the word has no HEAD" if row.head == "_" else f"HEAD {quote(row.head)} is not a word number"
            shifted = is_universal(row.head) or "=" in row.head
            raise InputError(f"{cause}; the cells seem to have shifted" if shifted else cause, row.line)
        if head > len(rows):
            words = "1 word" if len(rows) == 1 else f"{len(rows)} words"
            raise InputError(f"HEAD {head}, but the sentence has {words}", row.line)
        heads.append(head - 1 if head else None)
    _check_cycles(heads, rows)
    return heads


def _check_cycles(heads: Sequence[int | None], rows: Sequence[Row]) -> None:
    reached_from: dict[int, int] = {}
    for start in range(len(heads)):
        path = []
        word: int | None = start
        while word is not None and word not in reached_from:
            reached_from[word] = start
            path.append(word)
            word = heads[word]
        if word is not None and reached_from[word] == start and path:
            cycle = path[path.index(word) :]
            first = cycle.index(min(cycle))
            ids = [rows[index].id for index in cycle[first:] + cycle[: first + 1]]
            shown = ids if len(ids) <= 12 else [*ids[:10], "…", ids[-1]]
            raise InputError("cycle: " + " -> ".join(shown), rows[min(cycle)].line)


def drop_spaces(rows: Sequence[Row], heads: Sequence[int | None]) -> tuple[list[Row], list[int | None]]:
    """Leave out the tokens that spaCy makes of white space. What depends on one moves up to its head."""
    places = {old: new for new, old in enumerate(index for index, row in enumerate(rows) if not is_space(row))}

    def kept(head: int | None) -> int | None:
        while head is not None and head not in places:
            head = heads[head]
        return None if head is None else places[head]

    return [rows[old] for old in places], [kept(heads[old]) for old in places]


def is_space(row: Row) -> bool:
    return row.form == row.lemma == "_" and (row.upos == "SPACE" or row.xpos == "_SP")


def join_roots(words: list[Word], rows: Sequence[Row], notices: list[Notice]) -> None:
    """Keep the root with the largest subtree, the first in canonical order among equals, and attach the others."""
    roots = [index for index, word in enumerate(words) if word.head is None]
    if len(roots) == 1:
        return
    dependents: list[list[int]] = [[] for _ in words]
    for index, word in enumerate(words):
        if word.head is not None:
            dependents[word.head].append(index)

    def precedence(root: int) -> tuple[int, list[tuple[str, str, str, str, str, int, int]]]:
        members = [root]
        for member in members:
            members.extend(dependents[member])
        place: dict[int | None, int] = {old: new for new, old in enumerate(members)}
        tree = Tree(words[member]._replace(head=place.get(words[member].head)) for member in members)
        return -len(tree), [
            (word.deprel, word.lemma, word.upos, word.xpos, word.feats, word.hint or 0, len(below))
            for word, below in zip(tree.words, tree.dependents, strict=True)
        ]

    kept = min(roots, key=precedence)
    for root in roots:
        if root != kept:
            relation = "punct" if words[root].upos == "PUNCT" else "parataxis"
            words[root] = words[root]._replace(head=kept, deprel=relation)
            message = f"{len(roots)} roots; word {rows[root].id} now depends on word {rows[kept].id} as {relation}"
            notices.append(Notice(message, rows[root].line))
