"""Studies of one alternation, side by side: as text, JSON, a table for R and a table for a paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from engine.render.escaping import latex, spreadsheet
from engine.render.latex_document import document, fitted, running
from engine.render.numbers import signed
from engine.study.predictors import PREDICTORS, wording
from engine.study.regression import Effect
from engine.study.results import Study, level_labels
from engine.study.sketch.claims import percent

Table = Mapping[str, Sequence[Any]]


def effect_rows(studies: Sequence[Study]) -> dict[str, list[Effect | None]]:
    """Each predictor that has an effect in some study, with its effect in each."""
    effects = [{each.predictor: each for each in study.regression.effects} for study in studies]
    rows = {predictor: [each.get(predictor) for each in effects] for predictor in sorted(PREDICTORS, key=_by_member)}
    return {predictor: row for predictor, row in rows.items() if any(row)}


def _by_member(predictor: str) -> str:
    return predictor.partition("_")[0]


def summary(study: Study) -> str:
    """The number of tokens, and how often the first member precedes."""
    first, second = study.alternation.names
    if not len(study):
        return "There are no tokens."
    return (
        f"{first} precedes {second} in {len(study.overall.precedes):,} of {len(study):,} tokens "
        f"({percent(study.overall.share)})."
    )


def _text(study: Study) -> Iterator[str]:
    first = study.alternation.names[0]
    yield f"{study.name}: {summary(study)}"
    yield from study.notes
    if study.regression.effects:
        yield f"\nEffects on the log odds that {first} precedes, with 95% intervals:"
    for predictor, [effect] in effect_rows([study]).items():
        assert effect
        figures = f"{signed(effect.estimate):>6}  {signed(effect.low):>6} to {signed(effect.high):>6}"
        yield f"  {predictor:<16} {figures}  {wording(predictor, study.alternation)}"
    if study.left_out:
        yield study.left_out
    if len(study):
        yield f"\nHow often {first} precedes, by its length:"
    for each in study.shares("first_length", level_labels([study], "first_length")):
        yield f"  {each.label:<11}{percent(each.share):>6}  {len(each.precedes):,} of {each.total:,}"


def text(studies: Sequence[Study]) -> str:
    return "\n\n".join([str(studies[0].alternation), *("\n".join(_text(study)) for study in studies)])


def _rows(tables: Sequence[Table]) -> Iterator[tuple[Any, ...]]:
    return (row for table in tables for row in zip(*table.values(), strict=True))


def csv(tables: Sequence[Table]) -> str:
    """One row for each token. R reads 0 and 1 as numbers, and would take a byte order mark for part of a name."""
    rows = ([int(cell) if isinstance(cell, bool) else cell for cell in row] for row in _rows(tables))
    return spreadsheet(list(tables[0]), rows).decode("utf-8-sig")


def to_json(studies: Sequence[Study], tables: Sequence[Table]) -> dict[str, Any]:
    return {
        "alternation": asdict(studies[0].alternation),
        "treebanks": [
            {
                "treebank": study.name,
                "tokens": len(study),
                "first_precedes": len(study.overall.precedes),
                "intercept": study.regression.intercept and study.regression.intercept.estimate,
                "penalized": study.regression.penalized,
                "left_out": study.regression.left_out,
                "notes": study.notes,
            }
            for study in studies
        ],
        "effects": [
            {"treebank": study.name, **each._asdict()} for study in studies for each in study.regression.effects
        ],
        "by_length": [
            {
                "treebank": study.name,
                "first_length": each.label,
                "tokens": each.total,
                "first_precedes": len(each.precedes),
            }
            for study in studies
            for each in study.shares("first_length", level_labels([study], "first_length"))
        ],
        "tokens": [dict(zip(tables[0], row, strict=True)) for row in _rows(tables)],
        "signature": studies[0].signature,
    }


def latex_table(studies: Sequence[Study]) -> str:
    """The effects, as a whole document whose body can be pasted into a paper."""

    def row(label: str, cells: Sequence[str]) -> str:
        return " & ".join([label, *cells]) + r" \\"

    def spanning(cells: Sequence[str]) -> list[str]:
        return [rf"\multicolumn{{2}}{{c}}{{{cell}}}" for cell in cells]

    def figures(effect: Effect | None) -> str:
        return f"${effect.estimate:.2f}$ & $[{effect.low:.2f}, {effect.high:.2f}]$" if effect else "-- & "

    alternation = studies[0].alternation
    first, second = map(latex, alternation.names)
    lines = [
        rf"\begin{{tabular}}{{l{'rc' * len(studies)}}}",
        r"\toprule",
        row("", spanning([running(study.name) for study in studies])),
        row(f"log odds of {first} before {second}", [r"estimate & 95\% interval"] * len(studies)),
        r"\midrule",
        row("intercept", [figures(study.regression.intercept) for study in studies]),
        *(
            row(latex(wording(name, alternation)), list(map(figures, each)))
            for name, each in effect_rows(studies).items()
        ),
        r"\midrule",
        row("tokens", spanning([f"{len(study):,}" for study in studies])),
        row(f"with {first} first", spanning([f"{len(study.overall.precedes):,}" for study in studies])),
        row("fit", spanning(list(map(_method, studies)))),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return document(fitted(lines), ["adjustbox", "booktabs"], studies[0].signature)


def _method(study: Study) -> str:
    if not study.regression.effects:
        return "none"
    return "penalized, log-$F(1, 1)$" if study.regression.penalized else "maximum likelihood"
