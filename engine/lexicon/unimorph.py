"""UniMorph's labels (Sylak-Glassman 2016) in UD's notation.

>>> from_unimorph("V;3;SG;PRS")
('VERB', 'Number=Sing|Person=3|Tense=Pres|VerbForm=Fin')
>>> from_unimorph("V;V.PTCP;PST")
('VERB', 'Tense=Past|VerbForm=Part')
"""

import re
from functools import lru_cache

from engine.errors import InputError

_CLASSES = {
    **{"N": "NOUN", "PROPN": "PROPN", "V": "VERB", "AUX": "AUX", "ADJ": "ADJ", "ADV": "ADV", "PRO": "PRON"},
    **{"DET": "DET", "ART": "DET", "NUM": "NUM", "ADP": "ADP", "PART": "PART", "INTJ": "INTJ"},
    **{"CONJ": "CCONJ", "COMP": "SCONJ"},
}
_VALUES = {
    "Number": "SG:Sing PL:Plur DU:Dual TRI:Tri PAUC:Pauc",
    "Person": "0:0 1:1 2:2 3:3 4:4",
    "Gender": "MASC:Masc FEM:Fem NEUT:Neut",
    "Animacy": "ANIM:Anim INAN:Inan HUM:Hum NHUM:Nhum",
    "Case": "NOM:Nom ACC:Acc GEN:Gen DAT:Dat INS:Ins VOC:Voc ABL:Abl ALL:All ERG:Erg ABS:Abs COM:Com PRT:Par ESS:Loc "
    "LOC:Loc BEN:Ben TRANS:Tra TERM:Ter PRIV:Abe EQTV:Equ FRML:Ess "
    "IN+ESS:Ine IN+ABL:Ela IN+ALL:Ill AT+ESS:Ade AT+ABL:Abl AT+ALL:All ON+ESS:Sup ON+ABL:Del ON+ALL:Sub",
    "Tense": "PRS:Pres PST:Past FUT:Fut",
    "Aspect": "IPFV:Imp PFV:Perf PRF:Perf PROG:Prog HAB:Hab ITER:Iter PROSP:Prosp",
    "Mood": "IND:Ind SBJV:Sub IMP:Imp COND:Cnd OPT:Opt POT:Pot IRR:Irr PURP:Prp OBLIG:Nec QUOT:Qot",
    "VerbForm": "FIN:Fin NFIN:Inf V.PTCP:Part V.CVB:Conv V.MSDR:Vnoun",
    "Voice": "ACT:Act PASS:Pass MID:Mid CAUS:Cau ANTIP:Antip RECP:Rcp",
    "Degree": "CMPR:Cmp SPRL:Sup",
    "Definite": "DEF:Def INDF:Ind NDEF:Ind SPEC:Spec",
    "Polarity": "NEG:Neg",
    "Polite": "FORM:Form INFM:Infm",
    "Clusivity": "INCL:In EXCL:Ex",
    "Reflex": "REFL:Yes",
}
_FEATURES = {
    pair.partition(":")[0]: (name, pair.partition(":")[2]) for name, pairs in _VALUES.items() for pair in pairs.split()
}
_SILENT = re.compile(r"POS|LGSPEC\w*")
"""UD has no feature for what these labels say."""
_POSSESSOR = re.compile(r"PSS([123])([SP])")


@lru_cache(maxsize=4096)
def from_unimorph(labels: str) -> tuple[str, str]:
    """Give the UPOS and the FEATS. Raises `InputError` for a label that has no counterpart."""
    upos = ""
    feats: dict[str, str] = {}
    given = [label.strip().upper() for label in labels.split(";") if label.strip()]
    for label in given:
        if label in _CLASSES:
            upos = _CLASSES[label]
        elif label in _FEATURES:
            feats.update([_FEATURES[label]])
            upos = "VERB" if label.startswith("V.") else upos
        elif possessor := _POSSESSOR.fullmatch(label):
            feats |= {"Person[psor]": possessor[1], "Number[psor]": "Sing" if possessor[2] == "S" else "Plur"}
        elif not _SILENT.fullmatch(label):
            raise InputError(
                f"“{label}” is no UniMorph label that Ordino knows; write UD's features, as in Number=Plur"
            )
    if upos in ("VERB", "AUX") and feats:
        feats.setdefault("VerbForm", "Fin")
    if {"PST", "IPFV"} <= set(given):  # a treebank has an imperfect tense, or else an imperfective past
        feats["Tense"] = "Imp,Past"
    return upos, "|".join(f"{name}={feats[name]}" for name in sorted(feats, key=str.lower))
