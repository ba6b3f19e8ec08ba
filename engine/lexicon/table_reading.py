r"""Read a table of forms: on each line a lemma, a form, and features in UD's or UniMorph's notation.

>>> from io import BytesIO
>>> rows, faults = read_form_rows(BytesIO(b"lemma,form,features\ndive,dove,V;PST\nox,oxen,NOUN Number=Plur\nox\n"))
>>> [row[1:] for row in rows]
[('dove', 'VERB', 'Tense=Past|VerbForm=Fin'), ('oxen', 'NOUN', 'Number=Plur')]
>>> print(faults[0])
line 4: a row needs a lemma, a form and features
"""

import csv
import re
from functools import lru_cache
from typing import NamedTuple

from engine import files
from engine.errors import InputError
from engine.lexicon.form_table import FormRow, FormTable
from engine.lexicon.spelling import MAX_LETTERS
from engine.lexicon.unimorph import from_unimorph
from engine.ud.reading.fields import UPOS_TAGS, read_features
from engine.ud.reading.lines import read_lines

MAX_BYTES = 50_000_000
MAX_FAULTS = 1000
_DELIMITERS = "\t, ;"
"""UniMorph's labels are parted by semicolons too, so those come last."""
_SAMPLE = 30
_HEADER = re.compile(r"lemma", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _tags(text: str) -> tuple[str, str]:
    first, rest = re.split(r"[\s,;|]+|$", text, maxsplit=1)
    upos, rest = (first.upper(), rest) if first.upper() in UPOS_TAGS and (not rest or "=" in rest) else ("", text)
    if "=" not in rest:
        return (upos, "") if upos else from_unimorph(re.sub(r"[\s,|]+", ";", rest))
    feats = read_features(rest).feats
    if bare := next((pair for pair in feats.split("|") if "=" not in pair), None):
        raise InputError(f"the feature “{bare}” has no value")
    return upos, feats


def _row(line: str, delimiter: str) -> FormRow:
    if fault := files.fault_of(line):
        raise InputError(fault)
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True))
        ]
    except csv.Error as error:
        raise InputError(str(error)) from error
    lemma, form, *rest = [*cells, "", ""]
    if not (lemma and form and (tags := delimiter.join(filter(None, rest)))):
        raise InputError("a row needs a lemma, a form and features")
    if max(len(lemma), len(form)) > MAX_LETTERS or not (lemma + form).isprintable():
        raise InputError(f"a lemma or a form may have up to {MAX_LETTERS} letters, and no control characters")
    return FormRow(lemma, form, *_tags(tags))


def _fits(line: str, delimiter: str) -> bool:
    try:
        return bool(_row(line, delimiter))
    except InputError:
        return False


def read_form_rows(source: files.Source) -> tuple[list[FormRow], list[InputError]]:
    """Give the good rows, and the line and cause of each bad one. Raises `InputError` if hardly any is good."""
    numbered = enumerate(read_lines(source, MAX_BYTES), 1)
    lines = [(number, line) for number, line in numbered if line.strip(_DELIMITERS) and not line.startswith("#")]
    delimiter = max(_DELIMITERS, key=lambda each: sum(_fits(line, each) for _, line in lines[:_SAMPLE]))
    rows: list[FormRow] = []
    faults: list[InputError] = []
    for number, line in lines:
        try:
            rows.append(_row(line, delimiter))
        except InputError as error:
            if rows or not _HEADER.search(line):
                faults.append(InputError(error.message, number))
            if len(faults) > MAX_FAULTS + len(rows):
                raise InputError(f"most rows cannot be read. The first is {faults[0]}") from error
    if not rows:
        raise faults[0] if faults else InputError("the table of forms has no rows")
    return rows, faults


class ReadForms(NamedTuple):
    """A table, and the line and cause of each row that was left out."""

    table: FormTable
    faults: list[InputError]


def read_forms(source: files.Source) -> ReadForms:
    """Read a table for `Settings(forms=...)`."""
    rows, faults = read_form_rows(source)
    return ReadForms(FormTable.of(rows), faults)
