"""The same file as other editors, spreadsheets, mail programs and parsers would leave it."""

import csv
import io
import re

import pytest

from engine.ud.reading import read_text
from engine.ud.reading.cells import COLUMNS
from engine.ud.sentence import detokenize
from tests.ud.samples import CLEAN, RICH, all_notices, conllu, content, only

BOTH = CLEAN + RICH
BARE = re.sub(r"^#.*\n", "", BOTH, flags=re.MULTILINE)


def each_row(text, change, separator="\t"):
    lines = (separator.join(change(line.split("\t"))) if "\t" in line else line for line in text.split("\n"))
    return "\n".join(lines)


def each_line(text, before="", after=""):
    return "".join(before + line + after + "\n" for line in text.splitlines())


def saved(text, header=(), **dialect):
    sheet = io.StringIO()
    rows = [(line.split("\t") + [""] * 9)[:10] for line in text.splitlines()]
    csv.writer(sheet, **dialect).writerows([header, *rows] if header else rows)
    return sheet.getvalue()


def swapped(first, second):
    def change(cells):
        cells[first], cells[second] = cells[second], cells[first]
        return cells

    return change


def recased(column, case):
    return lambda cells: [case(cell) if place == column else cell for place, cell in enumerate(cells)]


def from_zero(cells):
    return [str(int(cell) - 1) if place in (0, 6) else cell for place, cell in enumerate(cells)]


def reversed_rows(text):
    blocks = [block.split("\n") for block in text.strip().split("\n\n")]
    return "\n\n".join("\n".join(lines[:2] + lines[:1:-1]) for lines in blocks) + "\n"


SILENT = {
    "lone CR": BOTH.replace("\n", "\r"),
    "Unicode line separator": BOTH.replace("\n", "\u2028"),
    "word processor's line break": BOTH.replace("\n", "\v"),
    "joined, each with a BOM": "\ufeff" + CLEAN + "\ufeff" + RICH.replace("\n", "\r\n"),
    "indented with spaces": each_line(BOTH, "    "),
    "indented with a tab": each_line(BOTH, "\t"),
    "trailing spaces": each_line(BOTH, after="  "),
    "trailing tab": each_line(BOTH, after="\t"),
    "spaces around cells": each_row(BOTH, list, " \t\xa0"),
    "aligned with several tabs": each_row(BOTH, list, "\t\t"),
    "in a code fence": "```conllu\n" + BOTH + "```\n",
    "copied from a terminal": BOTH.replace("NOUN", "\x1b[1;32mNOUN\x1b[0m"),
    "DOS end of file": BOTH + "\x1a",
    "numbers as decimals": each_row(BOTH, lambda cells: [re.sub(r"^(\d+)$", r"\1.0", cell) for cell in cells]),
    "numbers with a decimal comma": each_row(
        BOTH, lambda cells: [re.sub(r"^(\d+)$", r"\1,00", cell) for cell in cells]
    ),
    "IDs with a full stop": re.sub(r"^(\d+)\t", r"\1.\t", BOTH, flags=re.MULTILINE),
    "range kept as text": BOTH.replace("3-4", "'3-4"),
    "range kept as a formula": BOTH.replace("3-4", '="3-4"'),
    "direction marks": each_line(BOTH, "\u200f").replace("\t3\t", "\t\u200e3\u200b\t"),
    "range with a dash": BOTH.replace("3-4", "3–4"),
    "blank line after the comments": BOTH.replace(".\n1\t", ".\n\n1\t"),
    "comments alone at both ends": "# newdoc\n\n" + BOTH + "# the end\n",
    "comment among the words": BOTH.replace("4\ta\t", "# check this\n4\ta\t"),
    "declared order": "# global.columns = "
    + " ".join(COLUMNS[::-1])
    + "\n"
    + each_row(BOTH, lambda cells: cells[::-1]),
    "column names as a comment": "# " + "\t".join(COLUMNS) + "\n" + BOTH,
    "plain file after a declared one": f"# global.columns = {' '.join(swapped(1, 6)(list(COLUMNS)))}\n"
    + each_row(CLEAN, swapped(1, 6))
    + RICH,
}
REPORTED = {
    "CR CR LF": BOTH.replace("\n", "\r\r\n"),
    "blank line inside a sentence": BOTH.replace("4\ta\t", "\n4\ta\t"),
    "no blank lines or comments": re.sub(r"^(#.*)?\n", "", BOTH, flags=re.MULTILINE),
    "blank lines in the wrong places": re.sub(r"^(#.*)?\n", "", BOTH, flags=re.MULTILINE).replace("4\ta\t", "\n4\ta\t"),
    "quoted in a mail": "Dear Ode,\nhere it is:\n\n" + each_line(BOTH, "> > ") + "\nYours, Mira\n",
    "two spaces": each_row(BOTH, list, "  "),
    "non-breaking spaces": each_row(BOTH, list, "\xa0 \xa0"),
    "commas": saved(BOTH),
    "semicolons": "sep=;\n" + saved(BOTH, delimiter=";"),
    "commas, all quoted": saved(BOTH, quoting=csv.QUOTE_ALL),
    "tabs, quoted where needed": saved(BOTH, delimiter="\t"),
    "tabs, all quoted": saved(BOTH, delimiter="\t", quoting=csv.QUOTE_ALL),
    "title and header row": "My treebank,,,,,,,,,\n" + saved(BOTH, [name.lower() for name in COLUMNS]),
    "header row in another order": saved(each_row(BOTH, swapped(1, 2)), swapped(1, 2)(list(COLUMNS))),
    "Markdown table": f"| {' | '.join(COLUMNS)} |\n|---|---|\n"
    + each_row(BOTH, lambda cells: [f"| {' | '.join(cells)} |"]),
    "HEAD after DEPREL": each_row(BOTH, swapped(6, 7)),
    "XPOS before UPOS": each_row(BOTH, swapped(3, 4)),
    "an eleventh column": each_row(BOTH, lambda cells: [*cells, "O"]),
    "no DEPS column": each_row(BOTH, lambda cells: cells[:8] + cells[9:]),
    "UPOS in lower case": each_row(BOTH, recased(3, str.lower)),
    "FEATS in lower case": each_row(BOTH, recased(5, str.lower)),
    "FEATS in capitals": each_row(BOTH, recased(5, str.upper)),
    "FEATS with commas": BOTH.replace("|", ", "),
    "DEPREL in capitals": each_row(BOTH, recased(7, str.upper)),
    "UD 1 relation": BOTH.replace("\tobj\t", "\tdobj\t"),
    "root as its own head": BOTH.replace("Fin\t0\troot\t_\t_", "Fin\t3\tROOT\t_\t_"),
    "tabs expanded around a word with a space": BOTH.expandtabs(),
    "tabs as a program prints them": BOTH.replace("\t", "\\t"),
    "bars": each_row(CLEAN, list, "|") + RICH,
    "each line in one cell": "".join('"' + line.replace('"', '""') + '"\n' for line in BOTH.splitlines()),
    "an empty first column": each_line(saved(BOTH), ","),
    "quotation marks opened in a spreadsheet": saved(BOTH).replace('"""",""""', '"\t"'),
    "a data frame's index": "\t".join(["", *COLUMNS]) + "\n" + each_row(BOTH, lambda cells: ["7", *cells]),
    "a data frame from R": "doc id,token_id,token,lemma,upos,xpos,feats,head_token_id,dep_rel,deps,misc\n"
    + each_row(CLEAN, lambda cells: ["doc1", *("NA" if cell == "_" else cell for cell in cells)], ",")
    + RICH,
    "header row in another language": "Nr\tWort\tLemma\tWortart\n" + BARE,
    "text right before and after": f"Here it is:\n{BARE.strip()}\nThanks!\n",
    "tags around sentences": "".join(f"<s>\n{block}\n</s>\n" for block in BARE.strip().split("\n\n")),
    "joined without a line end": CLEAN.strip() + RICH,
    "joined without a line end or comments": BARE.replace("\n\n1", "1"),
    "underscores escaped for Markdown": BOTH.replace("\t_", "\t\\_"),
    "FEATS before XPOS": each_row(BOTH, swapped(4, 5)),
    "UPOS before LEMMA": each_row(BOTH, swapped(2, 3)),
    "MISC before DEPS": each_row(CLEAN, swapped(8, 9)) + RICH,
    "FEATS with colons": each_row(BOTH, recased(5, lambda cell: cell.replace("=", ":"))),
    "FEATS as a dictionary": BOTH.replace("Mood=Ind|Tense=Past\t", "{'Mood': 'Ind', 'Tense': 'Past'}\t"),
    "FEATS with slashes": each_row(BOTH, recased(5, lambda cell: cell.replace("|", "/"))),
    "UPOS in full-width letters": BOTH.replace("NOUN", "ＮＯＵＮ"),
    "counted from 0": each_row(CLEAN, from_zero) + RICH,
    "lines sorted backwards": reversed_rows(BOTH),
}


@pytest.mark.parametrize("kind", [*SILENT, *REPORTED])
def test_reads_like_the_clean_file(kind):
    reading = read_text((SILENT | REPORTED)[kind])
    items = list(reading)
    assert content(items) == content(read_text(BOTH))
    assert bool(all_notices(reading, items)) == (kind in REPORTED)


@pytest.mark.parametrize("separator", ["\t", " "])
def test_eight_columns_give_the_same_trees(separator):
    short = each_row(CLEAN, lambda cells: cells[:8], separator)
    assert [each.tree for each in read_text(short)] == [each.tree for each in read_text(CLEAN)]


@pytest.mark.parametrize("word", ['"', '""', '"so"', "#", ">", "|", "---", "-", "None", "a\u2028b"])
def test_words_that_look_like_damage_are_kept(word):
    sentence = only(f"1\t{word}\t{word}\tX\t_\t_\t0\troot\t_\t_\n")
    assert sentence.reference.forms == (word.replace("\u2028", " "),)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("5\tcafé", "1\tcafé", "line 7: ID 1 twice; 5 expected"),
        ("6\t.", "1\t.", "line 8: ID 1 twice; 6 expected"),
        ("2\totters", "1\totters", "line 4: ID 1 twice; 2 expected"),
        ("4\ta\ta\tDET\tDT\tDefinite=Ind|PronType=Art\t5\tdet\t_\t_\n", "", "line 6: ID 5; 4 expected"),
        ("1\tThe", "0\tThe", "line 3: ID 0; 1 expected"),
        ("6\t.", "5.1\t.", "line 8: ID 5.1 is not a word number, yet the line has a HEAD"),
        ("4\ta\t", "4/5/2024\tx\t_\t_\t_\t_\t_\t_\t_\t_\n4\ta\t", "a spreadsheet probably made a date of a range"),
        ("4\ta\t", "6-7\tx\t_\t_\t_\t_\t_\t_\t_\t_\n4\ta\t", "line 6: range 6-7, but the sentence has words 1 to 6"),
        ("No\n6\t.", "No6\t.", "line 7: 19 columns, 10 expected; two lines seem to have run together"),
        ("otters\totter", "ot\tters\totter", "line 4: 11 columns, 10 expected; a tab inside a cell"),
        ("Plur\t3\tnsubj\t_", "Plur\t3\tnsubj _", "line 4: 9 columns, 10 expected; a space where a tab belongs"),
        ("Plur\t3", "Plur\n3", "line 4: 6 columns, 10 expected"),
        ("Plur\t3", "Plur\t_", "line 4: the word has no HEAD"),
        ("Plur\t3", "Plur\tthree", "line 4: HEAD three is not a word number"),
        ("Plur\t3", "Plur\t2", "line 4: cycle: 2 -> 2"),
        ("Plur\t3", "Plur|lin=left\t3", "line 4: lin=left is not a rank such as -1 or +2"),
        ("Plur\t3", "Plur|Number=Sing\t3", "line 4: FEATS has both Number=Plur and Number=Sing; keep one"),
        ("Plur\t3", "PlurCase=Nom\t3", "Number=PlurCase=Nom has two = signs; separate features with |"),
        ("\totters\t", "\t#NAME?\t", "line 4: #NAME? stands for a word that a spreadsheet took for a formula"),
        ("6\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_", "\n6 . 3 punct", "line 9: 4 columns, 10 expected"),
        ("6\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_", ". . PUNCT . _ 3 punct _ _", "may have been wrapped"),
        ("4\ta\t", "see below\n4\ta\t", "may have been wrapped"),
        ("NOUN\tNNS\tNumber=Plur", "Number=Plur\tNOUN\tNNS", "the columns seem to be out of order"),
    ],
)
def test_an_ambiguous_fault_refuses_its_sentence_alone(old, new, error):
    first, second = content(read_text(CLEAN.replace(old, new, 1)))
    assert first.endswith(error)
    assert second == content(read_text(CLEAN))[1]


def test_a_few_columns_are_read_once_they_are_named():
    typed = "1 Mira PROPN 2 nsubj\n2 laugh VERB 0 root\n"
    advice, names = only(typed).error.message.split("such as ")
    assert advice == "5 columns, 10 expected; name the columns in a first line, "
    assert [word.lemma for word in only(f"{names}\n{typed}").tree.words] == ["laugh", "Mira"]


def test_words_counted_from_0_are_refused_if_the_heads_may_count_from_1():
    assert "ID 0; 1 expected" in str(only(conllu("0 go go VERB _ _ 0 root _ _", "1 ! ! PUNCT _ _ 1 punct _ _")).error)


def test_a_file_joined_without_a_line_end_keeps_its_first_comment():
    assert [each.sent_id for each in read_text(CLEAN.strip() + RICH)] == ["s1", "s2", "r1"]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (CLEAN.replace("NOUN", "NUON"), "line 4: some UPOS tags are not UD's, such as NUON"),
        (CLEAN.replace("nsubj", "subject"), "line 4: some relations are not UD's, such as subject"),
        (CLEAN.strip().rpartition("\n")[0], "line 13: the # text goes on after the last word, with “.”"),
        (CLEAN + each_row(CLEAN, recased(2, lambda cell: "_")), "line 18: a sentence has no lemmas"),
    ],
)
def test_a_likely_mistake_gets_one_notice(text, notice):
    reading = read_text(text)
    [found] = all_notices(reading, list(reading))
    assert str(found).startswith(notice)


def test_a_line_cut_inside_its_relation_is_refused():
    assert content(read_text(CLEAN.removesuffix("ct\t_\t_\n\n")))[1].endswith("the file ends inside the line")


def test_a_sentence_with_comments_alone_keeps_its_place():
    assert content(read_text("# sent_id = s0\n# text = Lost.\n\n" + CLEAN)) == [
        "line 1: the sentence has no words",
        *content(read_text(CLEAN)),
    ]


def test_the_root_that_stays_does_not_depend_on_file_order():
    rows = ["_ run VERB _ _ 0 root _ _", "_ hide VERB _ _ 0 root _ _", "_ ! PUNCT _ _ 0 root _ _"]
    trees = {
        only(conllu(*(f"{number} {row}" for number, row in enumerate(rows[turn:] + rows[:turn], 1)))).tree
        for turn in range(3)
    }
    assert len(trees) == 1


@pytest.mark.parametrize("text", [BOTH, BARE], ids=["with comments", "without"])
@pytest.mark.parametrize("times", [0, 2], ids=["blanked", "doubled"])
def test_a_blanked_or_doubled_word_refuses_its_sentence_alone(text, times):
    lines, clean = text.split("\n"), content(read_text(text))
    inside = [place for place, line in enumerate(lines) if re.match(r"\d+\t", line) and (times or lines[place + 1])]
    for place in inside:
        found = content(read_text("\n".join([*lines[:place], *([lines[place]] * times or [""]), *lines[place + 1 :]])))
        [changed] = [one for one, other in zip(found, clean, strict=True) if one != other]
        assert changed.startswith("line "), place


def test_a_space_token_hands_its_dependents_to_its_head():
    rows = ["1 go go VERB _ _ 0 root _ SpaceAfter=No", "2 _ _ SPACE _SP _ 1 dep _ _", "3 ! ! PUNCT _ _ 2 punct _ _"]
    sentence = only(conllu(*rows))
    assert (sentence.ids, sentence.tree.words[1].head, detokenize(sentence.reference.tokens)) == ((1, 3), 0, "go !")


@pytest.mark.parametrize("last", ["not PART 1 advmod", "not\tnot\tPART\t_\t_\t1\tadvmod\t_\t_", "not 1 advmod"])
def test_a_last_word_that_has_lost_its_id_is_not_dropped(last):
    assert only(conllu("1 _ sleep VERB _ _ 0 root _ _").strip() + f"\n{last}\n").error.line == 2


def test_an_underscore_may_be_a_whole_sentence():
    assert only(conllu("1 _ _ SYM _ _ 0 root _ _")).tree.words[0].lemma == "_"
