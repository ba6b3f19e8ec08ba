"""`ordino evaluate`"""

import json
from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from engine.cli.arguments import add_file, add_format, add_settings
from engine.cli.common import Input, notify, settings_of
from engine.evaluation.comparison import Evaluation, evaluate

_RELATIONS_LISTED = 12
_RELATION_ROW = "{:<20}{:>9}{:>12}{:>12}{:>11}"


def add_arguments(command: ArgumentParser) -> None:
    add_file(command)
    add_settings(command)
    add_format(command)


def run(args: Namespace) -> int:
    source = Input(args.file, args.layout)
    model = source.model(args.model)
    with tqdm(source, unit=" sentences", delay=2, leave=False, disable=None) as sentences:
        evaluation = evaluate(sentences, model, settings_of(args))
    if evaluation.without_reference:
        notify(f"sentences left out for want of an original order: {evaluation.without_reference:,}")
    if evaluation.without_forms:
        notify(f"sentences scored on their lemmas for want of forms: {evaluation.without_forms:,}")
    print(json.dumps(evaluation.to_json(), ensure_ascii=False) if args.format == "json" else _report(evaluation))
    return source.status


def _report(evaluation: Evaluation) -> str:
    accuracy = evaluation.inflection_accuracy
    measures = [
        ("BLEU", f"{evaluation.bleu:.4f}", ""),
        ("NIST", f"{evaluation.nist:.4f}", ""),
        ("DIST", f"{evaluation.dist:.4f}", ""),
        ("exact match", f"{evaluation.exact_match:.2f}%", "letter case aside"),
        ("among the 5 best", f"{evaluation.among_5_best:.2f}%", "the original order"),
        ("lemma BLEU", f"{evaluation.lemma_bleu:.4f}", "order alone"),
        ("inflection accuracy", "-" if accuracy is None else f"{accuracy:.2f}%", "forms alone"),
        (
            "sentences",
            f"{evaluation.sentences:,}",
            f"{evaluation.refused:,} more refused" if evaluation.refused else "",
        ),
        ("in the training data", f"{evaluation.in_training_data:,}", "sentences that the model learnt from"),
        ("with crossing arcs", f"{evaluation.crossing:,}", "originals in which a phrase is interrupted"),
    ]
    lines = [f"{name:<20}{value:>9}  {note}".rstrip() for name, value, note in measures]
    if worst := [row for row in evaluation.by_relation[:_RELATIONS_LISTED] if row.errors]:
        lines += ["", _RELATION_ROW.format("relation", "words", "wrong side", "wrong rank", "misplaced")]
        lines += [_RELATION_ROW.format(*row, f"{row.errors / row.words:.1%}") for row in worst]
    return "\n".join([*lines, "", evaluation.signature])
