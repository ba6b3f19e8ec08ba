"""A realization as CoNLL-U, for the command line and the pages alike."""

from collections.abc import Sequence

from engine.realization import Realization
from engine.ud.sentence import Notice
from engine.ud.writing import as_runner_up, format_realized


def to_conllu(result: Realization, columns: Sequence[str] = (), notices: list[Notice] | None = None) -> str:
    """Each candidate as a sentence, with the further `columns` of its file. What cannot be kept goes to `notices`."""
    written = []
    for place, each in enumerate(result.candidates, start=1):
        sentence = result.sentence if place == 1 else as_runner_up(result.sentence, place)
        comments = [f"realized_by = {result.signature}"]
        if len(result.candidates) > 1:
            comments += [f"rank = {each.rank}", f"log_weight = {each.log_weight:.4f}"]
        forms = [form.text for form in each.surface.forms]
        written.append(format_realized(sentence, each.order, forms, each.surface.tokens, comments, columns, notices))
    return "".join(written)
