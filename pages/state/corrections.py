"""What a visitor has corrected in a parse. The corrections are kept, and made again whenever the text is parsed."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from engine.annotation.sentence import Annotation
from engine.errors import InputError

Correction = tuple[int, str, int | str]
"""A word's ID, one of its fields, and the new value."""

_FIELDS = {"head": int, "deprel": str, "upos": str, "lemma": str, "feats": str}


def corrected(annotation: Annotation, corrections: Iterable[Correction]) -> Annotation:
    """Make the corrections in turn. One that does not fit this parse is left out."""
    for correction in corrections:
        with suppress(InputError):
            annotation = corrected_once(annotation, correction)
    return annotation


def corrected_once(annotation: Annotation, correction: Correction) -> Annotation:
    """Make one correction, or raise `InputError`."""
    word, field, value = correction
    if type(value) is not _FIELDS.get(field):
        raise InputError("this is no correction")
    change: dict[str, Any] = {field: value}
    return annotation.corrected(word, **change)
