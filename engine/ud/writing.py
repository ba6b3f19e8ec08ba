"""Write CoNLL-U and SR'19's output format. Each function returns one sentence, with its closing blank line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.ud.reading.blocks import SENT_ID
from engine.ud.reading.cells import COLUMNS
from engine.ud.reading.rows import span
from engine.ud.sentence import Notice, Refusal, Row, Sentence, Token, detokenize
from engine.ud.spans import move_spans
from engine.ud.tree import Tree, Word

# MISC attributes that are written afresh, or that stop being true with another order or another form.
_OF_SPACING = frozenset({"spaceafter", "spacesafter", "spacesbefore", "tokenrange", "start_char", "end_char"})
_OF_ORDER = frozenset({"newpar", "correctspaceafter"})
_OF_FORM = frozenset({"translit", "mseg", "mgloss", "correctform", "vform"})
_WITH_IDS = {"CopyOf": re.compile(r"(?<==)[\d.]+$"), "CxnElt": re.compile(r"(?<=[=,])[\d.]+(?=:)")}
_OF_STRUCTURE = re.compile(r"#\s*(?:newdoc|newpar|global\.|meta::)", re.IGNORECASE)
"""Comments that concern more than their own sentence."""
_OF_INPUT = frozenset({"layout", "lemmatized", "realized_by", "rank", "log_weight"})
"""Comments that Ordino wrote about the input, and that do not hold for the output."""


def with_unique_ids(items: Iterable[Sentence | Refusal], seen: Counter[str]) -> Iterator[Sentence | Refusal]:
    """Give each sentence an ID that CoNLL-U allows: one without spaces that has not been `seen`."""
    for item in items:
        sent_id = stem = item.sent_id.replace(" ", "_")
        while sent_id in seen:
            seen[stem] += 1
            sent_id = f"{stem}_{seen[stem]}"
        seen[sent_id] = 1
        yield item if sent_id == item.sent_id else replace(item, sent_id=sent_id)


def as_runner_up(sentence: Sentence, place: int) -> Sentence:
    """The sentence once more, for another of its orders. It has an ID of its own, and opens no new document."""
    comments = tuple(comment for comment in sentence.comments if not _OF_STRUCTURE.match(comment))
    return replace(sentence, sent_id=f"{sentence.sent_id}-order{place}", comments=comments)


def format_header(columns: Sequence[str]) -> str:
    """The CoNLL-U Plus line that opens a file with further `columns`; nothing if there are none."""
    return f"# global.columns = {' '.join([*COLUMNS, *columns])}\n" if columns else ""


def format_realized(
    sentence: Sentence,
    order: Sequence[int],
    forms: Sequence[str],
    tokens: Sequence[Token],
    comments: Iterable[str] = (),
    columns: Sequence[str] = (),
    notices: list[Notice] | None = None,
) -> str:
    """A tree in a new order, with all that its file had around it and that still holds.

    `forms` has one entry for each of `order`, `comments` are added without their `#`, and `columns` are the further
    ones that `format_header` declared. What could not be carried over is added to `notices`.
    """
    new_ids = {"0": "0"} | {str(sentence.ids[word]): str(place) for place, word in enumerate(order, start=1)}
    moved = any(old != new for old, new in new_ids.items())
    stale = _OF_SPACING | _OF_ORDER if moved else _OF_SPACING
    empty_nodes: dict[str, list[str]] = {}
    for row in sentence.rows:
        anchor, dot, _ = row.id.partition(".")
        if dot and anchor in new_ids:
            siblings = empty_nodes.setdefault(new_ids[anchor], [])
            siblings.append(row.id)
            new_ids[row.id] = f"{new_ids[anchor]}.{len(siblings)}"
    rows = _moved(sentence.rows, new_ids, [] if notices is None else notices) if moved else sentence.rows
    sources = {row.id: row for row in rows}
    contractions = {(tuple(span(row)), row.form): row for row in rows if "-" in row.id}

    def line(cells: list[str], source: Row | None, space_after: bool = True) -> str:
        deps, misc, extra = "_", [], {}
        if source:
            deps, extra = _renumber(source.deps, new_ids), dict(source.extra)
            misc = _keep_misc(source.misc, stale if source.form == cells[1] else stale | _OF_FORM, new_ids)
        misc += [] if space_after else ["SpaceAfter=No"]
        return _join([*cells, deps, "|".join(misc), *(extra.get(name, "_") for name in columns)])

    def empty_nodes_after(place: int) -> list[str]:
        rows = map(sources.__getitem__, empty_nodes.get(str(place), []))
        return [
            line([new_ids[row.id], row.form, row.lemma, row.upos, row.xpos, row.feats, "_", "_"], row) for row in rows
        ]

    lines = _comments(sentence, detokenize(tokens)) + [_comment(text) for text in comments] + empty_nodes_after(0)
    start = 0
    for token in tokens:
        end = start + token.size
        space_after = token.space_after or end == len(order)
        if token.size > 1:
            source = contractions.get((tuple(sentence.ids[word] for word in order[start:end]), token.text))
            lines.append(line([f"{start + 1}-{end}", token.text, *"______"], source, space_after))
        for place in range(start, end):
            word = sentence.tree.words[order[place]]
            head = "0" if word.head is None else new_ids[str(sentence.ids[word.head])]
            form = forms[place] if token.size > 1 else token.text
            source = sources.get(str(sentence.ids[order[place]]))
            is_later_part = word.deprel == "goeswith"  # of a word that was written apart; UD gives it no lemma
            lemma = word.lemma if sentence.lemmatized and not is_later_part else "_"
            cells = [str(place + 1), form, lemma, word.upos, word.xpos, "" if is_later_part else word.feats]
            lines.append(line([*cells, head, word.deprel], source, space_after or token.size > 1))
            lines += empty_nodes_after(place + 1)
        start = end
    return _block(lines)


def _moved(rows: Sequence[Row], new_ids: Mapping[str, str], notices: list[Notice]) -> Sequence[Row]:
    if any(character.isdecimal() for row in rows for _, cell in row.extra for character in cell):
        notices.append(Notice("further columns are copied as they are, so word numbers in them are not renumbered"))
    return move_spans(rows, new_ids, notices)


def format_refusal(refusal: Refusal, columns: Sequence[str] = (), enhanced: bool = False) -> str:
    """Hold a refused sentence's place. CoNLL-U has no empty sentence, so this is one blank word under the cause.

    In a file with `enhanced` dependencies, every sentence must have them.
    """
    comments = [f"sent_id = {refusal.sent_id}", "text = _", f"error = {refusal.error}"]
    cells = ["1", "_", "_", "X", "_", "_", "0", "root", "0:root" if enhanced else "_", "_", *("_" for _ in columns)]
    return _block([*filter(_OF_STRUCTURE.match, refusal.comments), *map(_comment, comments), _join(cells)])


def format_sr19(number: int | str, tokens: Sequence[Token]) -> str:
    """SR'19's output format; a refused sentence has no tokens.

    >>> format_sr19(1, [Token("Hello", space_after=False), Token("!")]).splitlines()
    ['#sent_id = 1', '#text = Hello !', '']
    """
    return _block([f"#sent_id = {number}", "#text = " + " ".join(token.text for token in tokens)])


def format_typed(source: Sentence | Tree) -> str:
    """A tree alone, in the layout `typed` and in canonical order, so that nothing shows its original order."""
    tree = source if isinstance(source, Tree) else source.tree
    lines = [] if isinstance(source, Tree) else [_comment(f"sent_id = {source.sent_id}"), *lemma_comments(source)]
    for index, word in enumerate(tree.words):
        head = 0 if word.head is None else word.head + 1
        lines.append(format_word(index + 1, "_", word.lemma, word, head))
    return _block(lines)


def lemma_comments(sentence: Sentence) -> list[str]:
    """What tells the reader that forms stand in the column for lemmas, and must not be inflected again."""
    return [] if sentence.lemmatized else [_comment("lemmatized = no")]


def format_word(word_id: int, second: str, third: str, word: Word, head: int, original_id: int | None = None) -> str:
    """The line of an unordered word, with `lin` first in FEATS and `original_id` last."""
    features = [
        f"lin={word.hint:+d}" if word.hint else "",
        word.feats,
        f"original_id={original_id}" if original_id else "",
    ]
    feats = "|".join(filter(None, features))
    return _join([str(word_id), second, third, word.upos, word.xpos, feats, str(head), word.deprel, "_", "_"])


def _comments(sentence: Sentence, text: str) -> list[str]:
    """The file's comments, with the new text in place of the old, which is kept under another name."""
    fresh = {"sent_id": [_comment(f"sent_id = {sentence.sent_id}")], "text": [_comment(f"text = {text}")]}
    lines: list[str] = []
    written = {"sent_id": sentence.sent_id, "text": text}
    for comment in sentence.comments:
        key, equals, value = (part.strip() for part in comment[1:].partition("="))
        key = key.lower() if equals else ""
        if named := SENT_ID.match(comment):
            key, value = "sent_id", named[1].strip()
        if key in written:
            lines += fresh.pop("sent_id", []) + (fresh.pop("text", []) if key == "text" else [])
        if key in ("sent_id", "text", "translit"):
            lines += [_comment(f"original_{key} = {value}")] if value != written.get(key) else []
        elif key not in _OF_INPUT:
            lines.append(comment)
    return lines + [line for remaining in fresh.values() for line in remaining]


def _renumber(deps: str, new_ids: Mapping[str, str]) -> str:
    """The enhanced dependencies under the new IDs, sorted by head as the format demands."""
    edges = [edge.partition(":") for edge in deps.split("|")]
    moved = [(new_ids[head], relation) for head, _, relation in edges if relation and head in new_ids]
    moved.sort(key=lambda edge: ([int(part) for part in edge[0].split(".")], edge[1]))
    return "|".join(f"{head}:{relation}" for head, relation in moved)


def _keep_misc(misc: str, stale: frozenset[str], new_ids: Mapping[str, str]) -> list[str]:
    kept = []
    for item in [] if misc == "_" else misc.split("|"):
        name = item.partition("=")[0]
        if name.strip().lower() not in stale:
            pattern = _WITH_IDS.get(name)
            kept.append(pattern.sub(lambda old: new_ids.get(old[0], old[0]), item) if pattern else item)
    return kept


def _comment(text: str) -> str:
    return "# " + " ".join(text.splitlines())


def _join(cells: Iterable[str]) -> str:
    return "\t".join(cell or "_" for cell in cells)


def _block(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n\n"
