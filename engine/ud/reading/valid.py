"""A fast path for a treebank that needs no repair: its cells are cut in bulk, and each distinct one is checked once.

It gives the sentences that `read` gives, without their rows, comments, glosses and notices. At the first thing that
`read` might repair or refuse, it gives up.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice, repeat
from pathlib import PurePath
from typing import Any

from engine import files
from engine.errors import InputError
from engine.ud.hints import derive_hints
from engine.ud.reading import LAYOUT_SAMPLE
from engine.ud.reading.blocks import MAX_LINES, SENT_ID
from engine.ud.reading.fields import UPOS_TAGS, misc_value, read_features, read_relation
from engine.ud.sentence import Reference, Sentence, Token
from engine.ud.tree import MAX_WORDS, Tree, Word, inverse

_IDS = [str(number) for number in range(1, MAX_WORDS + 1)]
_HEADS: dict[str, int | None] = {"0": None} | {cell: at for at, cell in enumerate(_IDS)}
_OTHER_ID = re.compile(r"(\d{1,4})-(\d{1,4})|\d{1,4}\.\d{1,4}")
_DIRECTIVE = re.compile(r"#\s*(?:layout|lemmatized|global\.columns)|[^=]*head|.*\t", re.IGNORECASE)
# Not empty, not padded, and none of a spreadsheet's quotations or errors or a tagger's stand-ins for a lemma.
_WORD = re.compile(r'(?!=?".+"$|#[A-Z/0]+[?!]$|Err:5|@\w+@$|-PRON-$)\S(?:.{0,1000}\S)?')
_UNSEEN = re.compile(
    r"[\0-\10\13-\37\x7f\x85\u200b\u200e\u200f\u2028-\u202c\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_DEPS = re.compile(r"_|\d[^=]*:[^=]*")
_MISC = re.compile(r"_|\w.*=.*|\w.{4,}|(?!nan):?[a-z]{3}")


class _Irregular(Exception):
    """The file needs the full reader."""


def _require(condition: object) -> None:
    if not condition:
        raise _Irregular


def _word(cell: str) -> str:
    _require(_WORD.fullmatch(cell))
    return cell


def _upos(cell: str) -> str:
    _require(cell in UPOS_TAGS)
    return cell


def _xpos(cell: str) -> str:
    _require(not re.match(r"[\w\[\]]{3,}=", _word(cell)))
    return "" if cell == "_" else cell


def _feats(cell: str) -> str:
    found = read_features(_word(cell))
    _require((cell == "_" or "=" in cell) and found == (found.feats, None, None, False))
    return found.feats


def _relation(cell: str) -> str:
    _require(read_relation(cell) == cell and cell[:1].isalpha() and "=" not in cell)
    return cell


def _space_after(cell: str) -> bool:
    _require(_MISC.fullmatch(cell))
    return misc_value(cell, "SpaceAfter").lower() != "no"


class _Reader:
    def __init__(self, name: str) -> None:
        self._name, self._number = name, 0
        self._spaced: bool | None = None
        kinds: tuple[Callable[[str], Any], ...] = (_word, _upos, _xpos, _feats, _relation, _space_after)
        self._word, self._upos, self._xpos, self._feats, self._relation, self._space_after = map(cache, kinds)
        self._token = cache(Token)

    def sentences(self, blocks: Sequence[tuple[int, list[str]]]) -> Iterator[Sentence]:
        """Read some sentences, each given by the number of its first line and its lines."""
        text = "".join(line for _, lines in blocks for line in lines)
        _require(unicodedata.is_normalized("NFC", text) and not _UNSEEN.search(text))
        cut = [[line.split("\t") for line in lines if line[0] != "#"] for _, lines in blocks]
        rows = [row for each in cut for row in each]
        _require({len(row) for row in rows} == {10} and all(map(_DEPS.fullmatch, {row[8] for row in rows})))
        if self._spaced is None:
            self._spaced = not all(self._space_after(row[9]) for row in rows if "." not in row[0])
        for (start, lines), own in zip(blocks, cut, strict=True):
            self._number += 1
            yield self._sentence(own, self._sent_id(lines[: len(lines) - len(own)]), start)

    def _sent_id(self, comments: Sequence[str]) -> str:
        _require(all(line[0] == "#" and not _DIRECTIVE.match(line) for line in comments))
        named = [" ".join(found[1].split()) for found in map(SENT_ID.match, comments) if found]
        _require(len(named) <= 1 and not "".join(named).endswith((",", ";")))
        return "".join(named) or str(self._number)

    def _sentence(self, rows: list[list[str]], sent_id: str, line: int) -> Sentence:
        own = [row for row in rows if row[0].isdecimal()]
        _require(own)
        ids, written, lemmas, upos, xpos, feats, heads, relations, _, misc = zip(*own, strict=True)
        _require(list(ids) == _IDS[: len(ids)] and set(written) != {"_"} != set(lemmas))
        _require(relations.count("root") == 1 and heads[relations.index("root")] == "0")
        forms = tuple(map(self._word, written))
        cells = zip(
            [form if lemma == "_" else self._word(lemma) for form, lemma in zip(forms, lemmas, strict=True)],
            map(self._upos, upos),
            map(self._xpos, xpos),
            map(self._feats, feats),
            map(self._relation, relations),
            map(_HEADS.get, heads, repeat(-1)),
            repeat(None),
        )
        tree, places = Tree.arranged(derive_hints(list(map(tuple.__new__, repeat(Word), cells))))
        tokens = list(map(self._token, forms, repeat(1), map(self._space_after, misc)))
        if len(own) < len(rows):
            self._contract(tokens, [row for row in rows if not row[0].isdecimal()])
        reference = Reference(places, forms, tuple(tokens), bool(self._spaced))
        numbers = tuple([at + 1 for at in inverse(places)])
        return Sentence(tree, numbers, self._number, sent_id, line, reference, source=self._name)

    def _contract(self, tokens: list[Token], rows: Sequence[list[str]]) -> None:
        """Put each multiword token in the place of its words. Empty nodes are passed over."""
        limit = len(tokens)
        for row in reversed(rows):
            if not (found := _OTHER_ID.fullmatch(row[0])) or row[6] != "_":
                raise _Irregular
            if found[1]:
                first, last = int(found[1]), int(found[2])
                _require(0 < first < last <= limit and row[1] != "_")
                space_after = self._space_after(row[9]) and tokens[last - 1].space_after
                tokens[first - 1 : last] = [self._token(self._word(row[1]), last - first + 1, space_after)]
                limit = first - 1


def _blocks(source: files.Source) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for filled, run in groupby(files.read_lines(source), bool):
        lines = list(islice(run, MAX_LINES + 1))
        _require(len(lines) <= MAX_LINES and sum(map(len, lines)) <= files.MAX_LINE_LENGTH)
        if filled:
            yield number, lines
        number += len(lines)


def read_valid(source: files.Source) -> list[Sentence] | None:
    """All the sentences of a file in the layout `ud`, or None if it has anything irregular."""
    reader, blocks = _Reader(PurePath(files.name_of(source)).name), _blocks(source)
    sentences: list[Sentence] = []
    try:
        while some := list(islice(blocks, LAYOUT_SAMPLE)):
            sentences += reader.sentences(some)
    except (_Irregular, InputError):
        return None
    return sentences or None
