"""A sketch as a Markdown page and as JSON."""

import re
from collections.abc import Iterator
from typing import Any

from engine.study.quoting import quoted, text_of
from engine.study.sketch import Sketch
from engine.study.sketch.claims import Claim
from engine.study.words import Cases
from engine.version import __version__


def _claim_json(claim: Claim) -> dict[str, Any]:
    return {
        "text": claim.text,
        "count": len(claim.holds),
        "total": claim.total,
        "thin": claim.thin,
        "example": next(iter(quoted(claim.holds, 1)), None),
        "counterexample": next(iter(quoted(claim.fails, 1)), None),
    }


def to_json(sketch: Sketch, name: str) -> dict[str, Any]:
    basic = sketch.basic_order
    return {
        "treebank": name,
        "sentences": len(sketch.words.sentences),
        "words": len(sketch.words),
        "basic_order": basic and basic.order,
        "basic_order_evidence": basic
        and _claim_json(basic)
        | {
            "clauses": basic.clauses,
            "dominant": basic.dominant,
            "counts": {order: len(cases) for order, cases in basic.orders.items()},
        },
        "orders": [
            {
                "construction": str(each.construction),
                "relation": each.construction.relation,
                "before": len(each.before),
                "after": len(each.after),
                **_claim_json(each),
                "conditions": list(map(_claim_json, each.conditions)),
            }
            for each in sketch.orders
        ],
        "agreement": [
            {name: getattr(each, name) for name in ("target", "controller", "relation", "feature", "chance")}
            | _claim_json(each)
            for each in sketch.agreement
        ],
        "crossing": list(map(_claim_json, sketch.crossing)),
        "signature": f"ordino:{__version__}",
    }


def _literal(text: str) -> str:
    r"""Text that Markdown shows as it stands.

    >>> print(_literal("<b>*a*</b>"))
    \<b\>\*a\*\</b\>
    """
    return re.sub(r"[\\`*\[\]<>&|~$#]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def _example(cases: Cases) -> str:
    for case in cases.examples(1):
        sentence = cases.words.sentences[case.sentence]
        text = text_of(sentence, case.words, _literal)
        text = text.replace("](", "]\\(")  # which would be a link
        return f" “{text}” ({_literal(sentence.sent_id)})"
    return ""


def _line(claim: Claim, depth: int = 0) -> str:
    thin = " The evidence is thin." if claim.thin else ""
    return f"{'  ' * depth}- {_literal(claim.text)}: {claim.count} ({claim.percent}).{thin}{_example(claim.holds)}"


def _lines(sketch: Sketch, name: str) -> Iterator[str]:
    yield f"# A sketch of {_literal(name)}\n\n{sketch.scope} The words that were counted stand in brackets."
    yield "\n## Basic order\n"
    if basic := sketch.basic_order:
        yield f"Counted in {basic.clauses}.\n\n{_line(basic)}"
        for letters, cases in list(basic.orders.items())[1:]:
            yield f"  - {letters}: {len(cases):,}.{_example(cases)}"
    else:
        yield sketch.no_basic_order
    yield "\n## Constructions\n"
    for order in sketch.orders:
        yield _line(order)
        yield from (_line(each, 1) for each in order.conditions)
    yield "\n## Agreement\n"
    yield from map(_line, sketch.agreement) if sketch.agreement else [sketch.no_agreement]
    yield "\n## Crossing arcs\n"
    yield from (_line(each, min(at, 1)) for at, each in enumerate(sketch.crossing))


def markdown(sketch: Sketch, name: str) -> str:
    return "\n".join(_lines(sketch, name))
