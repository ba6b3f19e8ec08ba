from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, read_forms
from engine.lexicon.form_table import FormRow, FormTable
from engine.lexicon.tags import Tags
from engine.sections.section import Section

ROWS = [FormRow("dive", "dove", "VERB", "Tense=Past|VerbForm=Fin"), FormRow("ox", "oxen", "NOUN", "Number=Plur")]


@pytest.mark.parametrize(
    "content",
    [
        b"dive\tdove\tV;PST\nox\toxen\tN;PL\n",
        b"dive\tdove\tV;PST\n\n# a remark\nox\toxen\tN;PL",
        b"Lemma,Form,Features\r\ndive,dove,V;PST\r\nox,oxen,N;PL\r\n,,\r\n",
        b'lemma;form;features\ndive;dove;"V;PST"\nox;oxen;N;PL\n',
        b"dive   dove  v;pst\nox  oxen n;pl\n",
        b"dive\tdove\tVERB\tVerbForm=Fin|Tense=Past\nox\toxen\tNOUN\tNumber=Plur\n",
        b'"lemma","form","feats"\n"dive","dove","VERB Tense=Past|VerbForm=Fin"\n"ox","oxen","NOUN number=plur"\n',
        "Dive\tDove\tV;PST\t\nox\toxen\tN;PL\t\n".encode("utf-16"),
    ],
)
def test_a_table_as_people_save_it(content):
    assert read_forms(BytesIO(content)) == (FormTable.of(ROWS), [])


def test_a_bad_row_gets_its_line_and_cause_and_the_others_count():
    table, faults = read_forms(
        BytesIO(b"dive\tdove\tV;PST\ngo\twent\ngo\twent\tV;PAST\nf\xe9e\tx\tN\nox\toxen\tN;PL\n")
    )
    assert table == FormTable.of(ROWS)
    assert [(each.line, each.message[:14]) for each in faults] == [
        (2, "a row needs a "),
        (3, "“PAST” is no U"),
        (4, "byte 0xE9 is n"),
    ]


@pytest.mark.parametrize("content", [b"", b"lemma,form,features\n", b"Just a sentence.\n", b"x\n" * 5000])
def test_a_file_without_a_good_row_is_refused(content):
    with pytest.raises(InputError):
        read_forms(BytesIO(content))


def test_the_row_that_says_most_wins_and_one_that_says_too_much_does_not_apply():
    table = FormTable.of([("be", "was", "", "Tense=Past"), ("be", "were", "VERB", "Number=Plur|Tense=Past")])
    asked = ["Number=Plur|Tense=Past", "Tense=Past", "Tense=Pres"]
    assert [table.forms("be", Tags("AUX", "", feats)) for feats in asked] == [["were"], ["was"], []]
    assert table.forms("be", Tags("VERB", "", "Tense=Past"), used={"Tense"}) == ["were"]


words = st.text("abж", min_size=1, max_size=5)


@given(st.sets(st.builds(FormRow, words, words, st.sampled_from(["", "NOUN"]), st.sampled_from(["", "A=B"]))))
def test_a_saved_table_has_the_same_rows(rows):
    assert set(FormTable.from_section(Section(1, *FormTable.of(rows).stored()))) == rows
