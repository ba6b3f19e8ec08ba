import csv
import io
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.render import numbers
from engine.render.escaping import spreadsheet


def read_back(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-a", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_no_cell_starts_a_formula(formula):
    assert read_back(spreadsheet([formula], [[formula]])) == [["'" + formula]] * 2


def test_other_cells_come_back_unchanged():
    assert read_back(spreadsheet(["a"], [['x,"y"\nz', "كتاب", -2]]))[1] == ['x,"y"\nz', "كتاب", "-2"]


@given(st.floats(-700, -0.001))
def test_a_written_weight_is_right_to_its_digits(log_weight):
    assert log(float(numbers.weight(log_weight, 3))) == pytest.approx(log_weight, abs=0.006)


def test_a_mantissa_that_rounds_to_ten_is_carried():
    assert numbers.weight(log(9.99e-7)) == "1.0e-06"
