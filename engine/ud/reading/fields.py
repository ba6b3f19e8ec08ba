"""The values of single cells: tags, relations, features and MISC."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from conllu.parser import parse_dict_value

from engine.errors import InputError

UPOS_TAGS = frozenset(
    re.findall(r"\w+", "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
)
RELATIONS = frozenset(
    re.findall(
        r"\w+",
        "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl "
        "fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative "
        "xcomp",
    )
)
_TWO_PART_FEATURES = ("PronType", "NumType", "NumForm", "VerbForm", "NounClass", "ExtPos", "PunctType", "PunctSide")
_FEATURE_NAMES = {name.lower(): name for name in _TWO_PART_FEATURES}
_UD1_RELATIONS = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "mwe": "fixed",
}


class Features(NamedTuple):
    """A FEATS cell, with SR'19's two additions apart from the morphology."""

    feats: str = ""
    hint: int | None = None
    original_id: int | None = None
    repaired: bool = False
    """Whether spaces, separators or letter case had to be put right."""


@lru_cache(maxsize=8192)
def read_features(cell: str) -> Features:
    """Parse FEATS.

    >>> read_features("lin=-1|Person=3|number = sing")
    Features(feats='Number=Sing|Person=3', hint=-1, original_id=None, repaired=True)
    """
    tidy = re.sub(r"""[{}'"]""", "", cell) if cell.startswith("{") else cell
    tidy = re.sub(r" ?([=|,]) ?", r"\1", " ".join((tidy if "=" in tidy else tidy.replace(":", "=")).split()))
    tidy = re.sub(r"[ ,;/&¦]+(?=[\w\[\]]+=)", "|", tidy)
    repaired = tidy != cell
    found: dict[str, str] = {}
    numbers: dict[str, int] = {}
    _check_features(tidy.split("|"))
    for name, value in (parse_dict_value(tidy) or {}).items():
        if name.lower() in ("lin", "original_id"):
            numbers[name.lower()] = _read_rank(name, value or "")
        elif value is not None or "=" not in tidy:
            cased_name, cased_value = _recase(name, value) if value else (name, "")
            repaired |= (cased_name, cased_value) != (name, value)
            found[cased_name] = f"{cased_name}={_sorted(cased_value)}" if value else name
    feats = "|".join(found[name] for name in sorted(found, key=str.lower))
    return Features(feats, numbers.get("lin"), numbers.get("original_id"), repaired)


def _sorted(values: str) -> str:
    return ",".join(sorted(set(values.split(",")), key=str.lower))


def _check_features(features: list[str]) -> None:
    """Refuse what `conllu` would read in part."""
    seen: dict[str, str] = {}
    for feature in features:
        name, _, value = feature.lower().partition("=")
        if "=" in value:
            raise InputError(f"the feature {feature[:40]} has two = signs; separate features with |")
        if (other := seen.setdefault(name, feature)).lower() != feature.lower():
            raise InputError(f"FEATS has both {other[:40]} and {feature[:40]}; keep one")


def _read_rank(name: str, value: str) -> int:
    number = value.replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?\d{1,4}", number) or (name.lower() == "lin" and int(number) == 0):
        wanted = "a rank such as -1 or +2" if name.lower() == "lin" else "a word number"
        raise InputError(f"{name}={value[:40]} is not {wanted}")
    return int(number)


def _recase(name: str, value: str) -> tuple[str, str]:
    """UD's names and values begin with a capital, and its names are never all capitals."""
    if name[0].isupper() and not name.isupper() and not value[0].islower():
        return name, value
    stem, bracket, layer = name.partition("[")
    if stem.isupper() or stem.islower():
        stem = _FEATURE_NAMES.get(stem.lower(), stem.capitalize())
    values = [part.upper() if stem == "ExtPos" else part.capitalize() for part in value.split(",")]
    return stem[:1].upper() + stem[1:] + bracket + layer.lower(), ",".join(values)


def read_upos(cell: str) -> str:
    """A universal tag in its proper case and present name; any other tag as it is."""
    if cell in UPOS_TAGS:
        return cell
    tag = unicodedata.normalize("NFKC", cell).upper().removesuffix(".")
    tag = "CCONJ" if tag == "CONJ" else tag
    return tag if tag in UPOS_TAGS else "" if cell == "_" else cell


@lru_cache(maxsize=1024)
def read_relation(cell: str) -> str:
    """A relation in lower case, by its UD 2 name.

    >>> read_relation("DOBJ"), read_relation("_")
    ('obj', 'dep')
    """
    relation = unicodedata.normalize("NFKC", cell).lower().replace(" ", "").removesuffix(".")
    return "dep" if relation == "_" else _UD1_RELATIONS.get(relation, relation)


def is_universal(relation: str) -> bool:
    """Whether UD has this relation, its subtype aside."""
    return relation.partition(":")[0] in RELATIONS


def misc_value(misc: str, name: str) -> str:
    """One attribute of MISC, or the empty string. `conllu` would cut a gloss such as `go=3SG` at its `=`."""
    for item in misc.split("|"):
        key, _, value = item.partition("=")
        if key.strip().lower() == name.lower():
            return value.strip()
    return ""
