"""The contexts in which an audit counts labels. The first of each list is the most general."""

from engine.study.audit.labels import Template

RELATION: tuple[Template, ...] = (
    ("upos",),
    ("head.upos", "side"),
    ("upos", "head.upos"),
    ("upos", "head.upos", "side"),
    ("upos", "head.upos", "side", "distance"),
    ("upos", "head.upos", "side", "marker.upos"),
    ("upos", "head.upos", "side", "sisters"),
    ("upos", "head.relation", "side"),
    ("upos", "head.xpos", "side"),
    ("upos", "head.feats", "side"),
    ("upos", "head.lemma", "side"),
    ("upos", "dependents"),
    ("upos", "marker.lemma", "head.upos"),
    ("upos", "previous.upos", "side"),
    ("upos", "next.upos", "side"),
    ("upos", "feats"),
    ("upos", "xpos"),
    ("upos", "lemma"),
    ("upos", "ending1"),
    ("upos", "ending2"),
    ("form", "head.upos", "side"),
    ("dependents",),
    ("Case", "marker.upos"),
    ("lemma", "head.lemma"),
)

SIDE: tuple[Template, ...] = (
    ("relation",),
    ("relation", "upos", "head.upos"),
    ("relation", "lemma"),
    ("relation", "feats"),
    ("relation", "length"),
    ("relation", "marker.lemma"),
    ("relation", "head.relation"),
    ("relation", "head.lemma"),
)

HEAD: tuple[Template, ...] = (("relation",), ("relation", "upos"), ("relation", "lemma"), ("relation", "marker.lemma"))
"""These only word the reason for a suspect head. `heads` has the templates that judge it."""


def of_feature(name: str) -> tuple[Template, ...]:
    """The word's own form, then the words that it may agree with, then what may govern it."""
    return (
        ("upos",),
        ("upos", "form"),
        ("upos", "lemma"),
        ("upos", "xpos"),
        ("upos", "inflection"),
        ("upos", "ending1"),
        ("upos", "ending2"),
        ("upos", "ending3"),
        ("upos", f"beside {name}"),
        ("upos", f"beside {name}", "ending1"),
        ("upos", f"beside {name}", "form"),
        ("upos", "relation", f"head.{name}"),
        ("upos", "relation", f"head.subject.{name}"),
        *(("upos", f"{link}.{name}") for link in ("subject", "determiner", "adjective", "auxiliary")),
        ("upos", "determiner.form"),
        ("upos", "auxiliary.lemma"),
        ("upos", "marker.lemma"),
        ("upos", "relation"),
        ("upos", "dependents"),
    )
