import gzip
import io

import numpy as np
import pytest
from openpyxl import Workbook
from scipy.stats import pearsonr

from engine import InputError
from engine.judgement.ratings import Correlation
from engine.judgement.table import read_pairs

WANTED = [("Well, dogs bark.", "*Well, dogs barks.", 4.5, "x"), ("Zoë left.", "Left Zoë.", None, "y")]
COMMAS = 'item,a,b,rating_a,rating_b\nx,"Well, dogs bark.","*Well, dogs barks.",6.5,2\ny,Zoë left.,Left Zoë.,7,\n'
SEMICOLONS = "item;a;b;rating_a;rating_b\nx;Well, dogs bark.;*Well, dogs barks.;6,5;2\ny;Zoë left.;Left Zoë.;7;NA\n"
FROM_R = '"item" "a" "b" "rating_a" "rating_b"\n"1" "x" "Well, dogs bark." "*Well, dogs barks." 6.5 2\n'
FROM_R += '"2" "y" "Zoë left." "Left Zoë." 7 NA\n'


def read(content, **options):
    return read_pairs(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def workbook():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Study 1"], [], ["item", "A", "B", "Rating A", "Rating B"]):
        sheet.append(row)
    sheet.append(["x", "Well, dogs bark.", "*Well, dogs barks.", 6.5, 2])
    sheet.append(["y", "Zoë left.", "Left Zoë.", 7])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        COMMAS,
        SEMICOLONS,
        FROM_R,
        "\ufeffsep=;\r\n" + SEMICOLONS.replace("\n", ";\r\n") + ";;;;;\r\n",
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        "Study 1, spring\n\n" + COMMAS.replace("a,b,rating_a", " Sentence A , sentence_b,Rating.A"),
        gzip.compress(COMMAS.encode(), mtime=0),
        workbook(),
    ],
    ids=["commas", "semicolons", "R", "Excel", "Unicode text", "title", "packed", "workbook"],
)
def test_a_list_gives_the_same_pairs_however_it_was_saved(content):
    assert [(row.a, row.b, row.rating_difference, row.columns["item"]) for row in read(content)] == WANTED


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"Well, he left,He left", "3 cells, but 2 columns"),
        (b"He left", "sentence b is empty"),
        (b'"He left,Left he', "quotation marks"),
        (b"Zo\xeb left,Left", "not UTF-8"),
    ],
)
def test_a_bad_row_has_its_line_and_cause_and_spoils_no_other(row, cause):
    first, bad, last = read(b'a,b\n"One\ntwo",Two one\n' + row + b'\n"Go, go",Went\n')
    assert (first.a, last.a, last.line, bad.line) == ("One\ntwo", "Go, go", 5, 4)
    assert cause in bad.fault


def test_between_tabs_quotation_marks_belong_to_the_sentence():
    assert read('a\tb\n"Go," she said\t"Go," said she\n')[0].b == '"Go," said she'


def test_a_rating_that_is_no_number_costs_only_the_rating():
    [row] = read("a,b,rating_a,rating_b\nx y,y x,3-May,−1\n")
    assert (row.fault, row.rating_difference, "3-May" in row.remark) == ("", None, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "columns a and b"),
        ("Dogs bark,Dogs barks\n", "columns a and b"),
        ("a,b\n", "no pair"),
        ("a,b,A\nx,y,z\n", "two columns are named a"),
        ("a,b\n" + "x,y\n" * 4, "more than 3 pairs"),
        (b"PK\x03\x04junk", "not a workbook"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(content, message):
    with pytest.raises(InputError, match=message):
        read(content, limit=3)


def test_the_correlation_and_its_interval_are_those_of_scipy():
    first, noise = np.random.default_rng(0).normal(size=(2, 30))
    found, wanted = Correlation.of(first.tolist(), (first + noise).tolist()), pearsonr(first, first + noise)
    assert (found.r, found.low, found.high) == pytest.approx((wanted.statistic, *wanted.confidence_interval()))


def test_too_few_or_constant_ratings_give_no_correlation():
    assert Correlation.of([1, 2, 3], [3, 1, 2]) is None
    assert Correlation.of([1, 2, 3, 4], [1, 1, 1, 1]) is None
