"""An audit's findings as text, JSON and a spreadsheet."""

from collections.abc import Iterable
from typing import Any

from engine.render.escaping import spreadsheet
from engine.study.audit import Finding
from engine.study.quoting import quoted, text_of

_COMPARABLE = 3
_COLUMNS = ("file", "line", "sent_id", "word", "form", "kind", "score", "reason", "suggestion", "sentence")


def to_json(finding: Finding) -> dict[str, Any]:
    return {
        "file": finding.sentence.source,
        "line": finding.line,
        "sent_id": finding.sentence.sent_id,
        "word": finding.word,
        "form": finding.form,
        "kind": finding.kind,
        "score": round(finding.log_odds, 2),
        "reason": finding.reason,
        "suggestion": finding.suggestion,
        "correction": finding.correction,
        "sentence": text_of(finding.sentence, finding.case.words[:1]),
        "comparable": quoted(finding.comparison.unlike, _COMPARABLE),
    }


def text(finding: Finding) -> str:
    """It begins with the file and the line, as editors expect them."""
    found = to_json(finding)
    return "\n    ".join(
        [
            "{file}:{line}: {kind}, in sentence {sent_id}, word {word}".format(**found),
            found["sentence"],
            finding.reason,
            finding.suggestion,
            *(f"Compare {each['sent_id']}: {each['text']}" for each in found["comparable"][:2]),
        ]
    )


def csv(findings: Iterable[Finding]) -> bytes:
    rows = (
        [*map(found.get, _COLUMNS), " | ".join(f"{each['sent_id']}: {each['text']}" for each in found["comparable"])]
        for found in map(to_json, findings)
    )
    return spreadsheet([*_COLUMNS, "comparable"], rows)
