"""The sample files, and small helpers for reading what came of them."""

import csv
from pathlib import Path

from engine.ud.reading import read_text
from engine.ud.sentence import Refusal, Sentence

INPUTS = Path(__file__).parent.parent / "data" / "inputs"
FAULTS = INPUTS.parent / "faults"
with (INPUTS / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

CLEAN = (INPUTS / "clean.conllu").read_text(encoding="utf-8")
RICH = """\
# sent_id = r1
# text = "Vino del faro", dijo; 40 000.
1\t"\t"\tPUNCT\t``\t_\t2\tpunct\t2:punct\tSpaceAfter=No
2\tVino\tvenir\tVERB\tV\tMood=Ind|Tense=Past\t8\tccomp\t8:ccomp\tGloss=come=3SG
3-4\tdel\t_\t_\t_\t_\t_\t_\t_\t_
3\tde\tde\tADP\tP\t_\t5\tcase\t5:case\t_
4\tel\tel\tDET\tD\tPronType=Art,Dem\t5\tdet\t5:det\t_
5\tfaro\tfaro\tNOUN\tN\t_\t2\tobl\t2:obl:de\tSpaceAfter=No
6\t"\t"\tPUNCT\t''\t_\t2\tpunct\t2:punct\tSpaceAfter=No
7\t,\t,\tPUNCT\t,\t_\t2\tpunct\t2:punct\t_
8\tdijo\tdecir\tVERB\tV\tMood=Ind|Tense=Past\t0\troot\t0:root\tSpaceAfter=No
8.1\tdijo\tdecir\tVERB\tV\t_\t_\t_\t8:conj\tCopyOf=8
9\t;\t;\tPUNCT\t:\t_\t10\tpunct\t10:punct\t_
10\t40 000\t40 000\tNUM\tZ\t_\t8\tparataxis\t8.1:obj\tSpaceAfter=No
11\t.\t.\tPUNCT\t.\t_\t8\tpunct\t8:punct\t_

"""


def conllu(*rows):
    """A sentence from rows whose cells are separated by spaces."""
    return "".join("\t".join(row.split()) + "\n" for row in rows) + "\n"


def content(items):
    """What decides the results: trees and references, or errors."""
    return [str(item.error) if isinstance(item, Refusal) else (item.tree, item.reference) for item in items]


def only(text, layout=None):
    [item] = read_text(text, layout)
    return item


def second_column(sentence):
    return [row.form for row in sentence.rows if row.id.isdecimal()]


def all_notices(reading, items):
    return [*reading.notices, *(notice for item in items if isinstance(item, Sentence) for notice in item.notices)]
