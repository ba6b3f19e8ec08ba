"""The three layouts of a file, and what each makes of a table of rows.

| layout  | column 2 | column 3    | reference                | hints          |
| `ud`    | form     | lemma       | file order and forms     | from the order |
| `sr19`  | lemma    | form or `_` | only with `original_id`  | `lin`          |
| `typed` | `_`      | lemma       | none                     | `lin`          |
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import InputError
from engine.ud.hints import derive_hints
from engine.ud.reading.fields import (
    RELATIONS,
    UPOS_TAGS,
    Features,
    is_universal,
    misc_value,
    read_features,
    read_relation,
    read_upos,
)
from engine.ud.reading.heads import drop_spaces, is_space, join_roots, read_heads
from engine.ud.reading.rows import Table, quote, span
from engine.ud.sentence import Layout, Notice, Reference, Row, Sentence, Token
from engine.ud.tree import Tree, Word, inverse

_NO_LEMMA = ("_", "@card@", "@ord@")
_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#DIV/0!", "#NUM!", "Err:509", "Err:510"})
_NO_LEMMAS = (
    "a sentence has no lemmas, so its forms are ordered and not inflected; "
    "if column 2 holds lemmas, choose the layout sr19 (--layout sr19)"
)
_ANY_PRONOUN = "-PRON-"
"""The lemma that spaCy 2 gives every personal pronoun."""
_STAND_INS = frozenset({*_NO_LEMMA, _ANY_PRONOUN})
_HINT = re.compile(r"\blin\s*=\W*\d", re.IGNORECASE)
_ORIGINAL_ID = re.compile(r"\boriginal_id\s*=\W*\d", re.IGNORECASE)


class Origin(NamedTuple):
    """Where a sentence comes from, in the terms of `Sentence`."""

    number: int
    sent_id: str
    line: int | None
    source: str


@dataclass(frozen=True)
class Conventions:
    """What is decided once for a file."""

    layout: Layout
    spaced: bool

    @classmethod
    def of(cls, tables: Sequence[Table], layout: Layout | None) -> "Conventions":
        """Judge a file by its first sentences; a given `layout` stands."""
        spaced = not all(_space_after(row) for table in tables for row in table.words + table.ranges)
        layout = layout or _detect(tables, spaced)
        return cls(layout, layout == "ud" and spaced)


def _detect(tables: Sequence[Table], spaced: bool) -> Layout:
    words = [row for table in tables for row in table.words]
    if words and all(row.form == "_" for row in words):
        return "typed"
    if any(_ORIGINAL_ID.search(row.feats) for row in words) or any(each.comment("layout") == "sr19" for each in tables):
        return "sr19"
    hinted = sum(any(_HINT.search(row.feats) for row in table.words) for table in tables)
    if 2 * sum(row.lemma == "_" for row in words) > len(words):
        return "sr19" if hinted else "ud"
    # Both columns are filled, and someone may have added a hint to an ordered file. Forms are the longer, as a rule.
    is_written = spaced or any(table.comment("text") for table in tables)
    forms_first = sum(len(row.form) - len(row.lemma) for row in words) > 0
    return "sr19" if 2 * hinted > len(tables) and not is_written and not forms_first else "ud"


def build_sentence(table: Table, conventions: Conventions, repairs: dict[str, int], origin: Origin) -> Sentence:
    """Part a table into the tree and all that would give the answer away."""
    rows, notices, layout = table.words, list(table.notices), conventions.layout
    heads = read_heads(rows, notices)
    if space := next(filter(is_space, rows), None):
        repairs.setdefault("a token that is only white space is left out", space.line)
        rows, heads = drop_spaces(rows, heads)
    features = [_read_features(row, repairs) for row in rows]
    forms, lemmas = [row.form for row in rows], [row.lemma for row in rows]
    if layout == "sr19":
        forms, lemmas = lemmas, forms
    if lost := _SPREADSHEET_ERRORS.intersection(forms + lemmas):
        line = next(row.line for row in rows if lost & {row.form, row.lemma})
        raise InputError(f"{min(lost)} stands for a word that a spreadsheet took for a formula", line)
    has_forms = any(form != "_" for form in forms) or all(lemma == "_" for lemma in lemmas)
    ordered = layout == "ud" and has_forms
    notices += _misfits(rows, features, layout, has_forms)
    lemmatized = not (ordered and set(lemmas) == {"_"}) and table.comment("lemmatized") != "no"
    if ordered and not lemmatized and len(rows) > 1:
        repairs.setdefault(_NO_LEMMAS, rows[0].line)

    words = []
    for row, form, lemma, head, found in zip(rows, forms, lemmas, heads, features, strict=True):
        upos, relation = _read_labels(row, head, repairs)
        hint = None if ordered or head is None else found.hint
        lemma = _read_lemma(row, form, lemma, repairs) if lemma in _STAND_INS else lemma
        words.append(Word(lemma, upos, "" if row.xpos == "_" else row.xpos, found.feats, relation, head, hint))
    join_roots(words, rows, notices)
    if ordered:
        words = derive_hints(words)
    tree, place = Tree.arranged(words)
    canonical = inverse(place)

    reference = None
    if ordered:
        reference = Reference(place, tuple(forms), _tokens(table), conventions.spaced)
        notices += _missing_end(table, reference.tokens)
    elif layout == "sr19" and (original := _original_order(rows, features, notices)):
        written = tuple(forms[index] for index in original) if has_forms else ()
        order = tuple(place[index] for index in original)
        reference = Reference(order, written, tuple(map(Token, written)), contracted=False)

    in_tree_order = tuple(map(rows.__getitem__, canonical))
    return Sentence(
        tree,
        ids=tuple([int(row.id) for row in in_tree_order]),
        **origin._asdict(),
        reference=reference,
        lemmatized=lemmatized,
        glosses=_annotations(in_tree_order, "Gloss"),
        translits=_annotations(in_tree_order, "Translit"),
        comments=tuple(table.comments),
        notices=tuple(notices),
        rows=(*rows, *table.ranges, *table.empty_nodes),
    )


def _read_lemma(row: Row, form: str, lemma: str, repairs: dict[str, int]) -> str:
    if lemma == _ANY_PRONOUN:
        if form == "_":
            raise InputError(f"{lemma} does not say which pronoun is meant; give its lemma", row.line)
        repairs.setdefault(f"the lemma {lemma} is replaced by the word's form", row.line)
        return form.lower() if len(form) > 1 else form
    return form if lemma in _NO_LEMMA and form != "_" else lemma


def _read_features(row: Row, repairs: dict[str, int]) -> Features:
    if len(row.feats) > 1000:
        raise InputError("FEATS is longer than the limit of 1,000 characters", row.line)
    try:
        features = read_features(row.feats)
    except InputError as error:
        raise InputError(error.message, row.line) from None
    if features.repaired:
        repairs.setdefault("spaces, separators or letter case in FEATS were put right", row.line)
    return features


def _read_labels(row: Row, head: int | None, repairs: dict[str, int]) -> tuple[str, str]:
    if row.upos in UPOS_TAGS and row.deprel in RELATIONS and (row.deprel == "root") == (head is None):
        return row.upos, row.deprel
    if "=" in row.upos or "=" in row.deprel or row.deprel.isdecimal():
        name, cell = ("UPOS", row.upos) if "=" in row.upos else ("DEPREL", row.deprel)
        raise InputError(f"{name} is {quote(cell)}; the columns seem to be out of order", row.line)
    upos, relation = read_upos(row.upos), read_relation(row.deprel)
    if upos and upos not in UPOS_TAGS:
        _report_foreign("some UPOS tags are not UD's", upos, row.line, repairs)
    elif upos and upos != row.upos:
        repairs.setdefault("UPOS tags are read in capitals, by their UD 2 names", row.line)
    if head is None:
        return upos, "root"
    if relation == "root" or row.deprel == "_":
        repairs.setdefault(f"a dependent whose DEPREL is {row.deprel.lower()} is read as dep", row.line)
        return upos, "dep"
    if not is_universal(relation):
        _report_foreign("some relations are not UD's", relation, row.line, repairs)
    if relation != row.deprel:
        repairs.setdefault("relations are read in lower case, by their UD 2 names", row.line)
    return upos, relation


def _report_foreign(finding: str, label: str, line: int, repairs: dict[str, int]) -> None:
    if not any(repair.startswith(finding) for repair in repairs):
        repairs[f"{finding}, such as {quote(label)}; a model knows only those that it was trained on"] = line


def _missing_end(table: Table, tokens: Sequence[Token]) -> list[Notice]:
    """Warn of a sentence that was cut off after a whole line, which only its `# text` can show."""
    written = "".join("".join(token.text for token in tokens).split())
    text = "".join((table.comment("text") or "").split())
    if text.startswith(written) and (rest := text[len(written) :]):
        message = f"the # text goes on after the last word, with “{quote(rest)}”; lines may be missing"
        return [Notice(message, table.words[-1].line)]
    return []


def _misfits(rows: Sequence[Row], features: Sequence[Features], layout: Layout, has_forms: bool) -> list[Notice]:
    """Warn of a sentence that seems to come from a file of another layout."""
    numbered = any(found.original_id is not None for found in features)
    if layout == "sr19" and has_forms and not numbered and any(row.form not in ("_", row.lemma) for row in rows):
        message = "column 2 is read as the lemma, as in SR'19; if it is the form, choose the layout ud (--layout ud)"
    elif layout == "ud" and has_forms and (numbered or any(found.hint for found in features)):
        message = "lin and original_id are ignored in the layout ud; for a shuffled tree choose sr19 (--layout sr19)"
    elif layout == "ud" and not has_forms:
        message = "the sentence has no forms, so it is read as a typed tree, with no original order"
    else:
        return []
    return [Notice(message, rows[0].line)]


def _original_order(rows: Sequence[Row], features: Sequence[Features], notices: list[Notice]) -> list[int]:
    places = {found.original_id: index for index, found in enumerate(features) if found.original_id is not None}
    if places and len(places) < len(rows):
        notices.append(Notice("original_id is missing or repeated, so there is no original order", rows[0].line))
        return []
    return [places[original_id] for original_id in sorted(places)]


def _space_after(row: Row) -> bool:
    return row.misc == "_" or misc_value(row.misc, "SpaceAfter").lower() != "no"


def _tokens(table: Table) -> tuple[Token, ...]:
    contracted = {span(row).start: row for row in table.ranges if row.form != "_"}
    tokens = []
    word_id = 1
    while word_id <= len(table.words):
        row = contracted.get(word_id) or table.words[word_id - 1]
        size = len(span(row)) if word_id in contracted else 1
        word_id += size
        if not is_space(row):
            tokens.append(Token(row.form, size, _space_after(row) and _space_after(table.words[word_id - 2])))
        elif tokens:
            tokens[-1] = tokens[-1]._replace(space_after=True)
    return tuple(tokens)


def _annotations(rows: Sequence[Row], name: str) -> tuple[str, ...]:
    if name.lower() not in "".join([row.misc for row in rows]).lower():
        return ()
    values = tuple(misc_value(row.misc, name) for row in rows)
    return values if any(values) else ()
