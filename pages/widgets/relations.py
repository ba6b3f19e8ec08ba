"""What the relations of Universal Dependencies are called in plain words."""

_NAMES = {
    "acl": "clause on a noun",
    "advcl": "adverbial clause",
    "advmod": "adverb",
    "amod": "adjective",
    "appos": "apposition",
    "aux": "auxiliary",
    "case": "adposition",
    "cc": "conjunction",
    "ccomp": "complement clause",
    "clf": "classifier",
    "compound": "part of a compound",
    "conj": "conjunct",
    "cop": "copula",
    "csubj": "subject clause",
    "dep": "unspecified",
    "det": "determiner",
    "discourse": "interjection or filler",
    "expl": "expletive",
    "fixed": "part of a set phrase",
    "flat": "part of a name",
    "goeswith": "part of a split word",
    "iobj": "indirect object",
    "mark": "subordinator",
    "nmod": "nominal on a noun",
    "nsubj": "subject",
    "nummod": "numeral",
    "obj": "object",
    "obl": "oblique",
    "orphan": "left by ellipsis",
    "parataxis": "loosely joined clause",
    "punct": "punctuation",
    "reparandum": "false start",
    "xcomp": "open complement",
    "acl:relcl": "relative clause",
    "aux:pass": "passive auxiliary",
    "compound:prt": "verb particle",
    "nmod:poss": "possessor",
    "nsubj:pass": "passive subject",
    "obl:agent": "passive agent",
}


def glossed(relation: str) -> str:
    """A relation with its plain name, for a menu. A subtype without a name of its own stands alone."""
    return f"{relation} · {_NAMES[relation]}" if relation in _NAMES else relation
