"""Sources, layouts and limits."""

import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.ud.reading import LAYOUT_SAMPLE, lines, read, read_text, read_upload
from engine.ud.sentence import Refusal, Sentence
from engine.ud.writing import format_realized
from tests.ud.samples import CLEAN, INPUTS, RICH, all_notices, conllu, content, only

TYPED = conllu("1 _ Mira PROPN _ _ 2 nsubj _ _", "2 _ laugh VERB _ _ 0 root _ _")


def chain(length):
    return conllu(*(f"{number} w w X _ _ {number - 1} dep _ _" for number in range(1, length + 1)))


def test_paths_streams_and_gzip_give_the_same(tmp_path):
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(CLEAN.encode()))
    wanted = content(read_text(CLEAN))
    assert content(read(str(tmp_path / "a.conllu.gz"))) == wanted
    assert content(read(io.BytesIO(gzip.compress(CLEAN.encode())))) == wanted
    assert content(read_upload(gzip.compress(CLEAN.encode()))) == wanted


def test_a_missing_file_is_our_own_error(tmp_path):
    with pytest.raises(InputError, match="cannot be read: No such file"):
        read(tmp_path / "none.conllu")


def test_a_large_file_is_streamed_and_left_open():
    stream = io.BytesIO(CLEAN.encode() * 2000)
    reading = read(stream)
    assert stream.tell() < len(stream.getvalue()) / 5
    assert sum(1 for _ in reading) == 4000
    assert not stream.closed


def test_a_bad_byte_refuses_its_sentence_alone():
    first, second, refused, last = read(io.BytesIO(CLEAN.encode() + CLEAN.encode("cp1252")))
    assert content([first, second]) == content(read_text(CLEAN))
    assert str(refused.error) == "line 17: byte 0xE9 is not UTF-8; save the file as UTF-8"
    assert last.tree == second.tree


def test_a_sentence_knows_the_name_of_its_file():
    assert next(read(INPUTS / "clean.conllu")).source == "clean.conllu"
    assert next(read_upload(CLEAN.encode(), name="mine.conllu")).source == "mine.conllu"


def test_a_cut_gzip_file_keeps_what_came_before():
    *sentences, last = read(io.BytesIO(gzip.compress(CLEAN.encode() * 300)[:-40]))
    assert isinstance(sentences[100], Sentence)
    assert "damaged or cut short" in last.error.message


def test_a_sentence_may_have_1000_words_and_no_more():
    first, second, third = read_text(chain(1000) + chain(50_000) + TYPED)
    assert (len(first.tree), len(third.tree)) == (1000, 2)
    assert str(second.error) == "line 1002: 50,000 words; the limit is 1,000 to a sentence"


def test_an_overlong_line_refuses_its_sentence_alone():
    first, second = read_text(CLEAN.replace("otters\t", "o" * 1_000_000 + "\t"))
    assert str(first.error) == "line 4: the line is longer than the limit of 100,000 characters"
    assert (second.sent_id, second.line) == ("s2", 10)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_upload_past_the_limit_is_refused(pack, monkeypatch):
    monkeypatch.setattr("engine.ud.reading.MAX_UPLOAD_BYTES", 1 << 20)
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        read_upload(pack(CLEAN.encode() * 2000))


def test_gzip_inside_gzip_does_not_escape_the_limit():
    with pytest.raises(InputError, match="unpack an archive"):
        read_upload(gzip.compress(gzip.compress(CLEAN.encode())))


def test_a_given_layout_stands():
    assert only(RICH, "typed").reference is None
    assert only(RICH, "sr19").tree.words[0].lemma == "dijo"


def test_a_stray_missing_lemma_takes_the_form_and_is_inflected():
    sentence = only(conllu("1 12 @card@ NUM _ _ 2 nummod _ _", "2 otters _ NOUN _ _ 0 root _ _"))
    assert ([word.lemma for word in sentence.tree.words], sentence.lemmatized) == (["otters", "12"], True)


def test_a_typed_tree_in_an_ordered_file_gets_no_reference():
    *_, typed = read_text(CLEAN + TYPED)
    assert (typed.tree, typed.reference) == (only(TYPED).tree, None)
    assert "no forms" in typed.notices[0].message


def test_a_late_sentence_of_another_layout_is_reported():
    *_, late = read_text(CLEAN * LAYOUT_SAMPLE + conllu("1 go _ VERB _ original_id=1 0 root _ _"))
    assert "--layout sr19" in late.notices[0].message


def test_a_repair_is_reported_once_however_late_it_comes():
    reading = read_text(CLEAN * LAYOUT_SAMPLE + CLEAN.replace("\t", " ") * 3)
    [notice] = all_notices(reading, list(reading))
    assert notice.line == 15 * LAYOUT_SAMPLE + 3


def test_glosses_travel_with_their_words():
    sentence = only(RICH)
    assert {word.lemma: gloss for word, gloss in zip(sentence.tree.words, sentence.glosses, strict=True) if gloss} == {
        "venir": "come=3SG"
    }


NOISE = [
    *'\t\n\r #_-.,;|=">019a\0\ufeff\u2028²٣',
    "\n\n",
    "\t\t",
    "lin=",
    "original_id=1",
    "1-2",
    "# global.columns = ID",
]
EDITS = st.lists(
    st.tuples(
        st.integers(0, len(CLEAN + RICH)), st.sampled_from([0, 0, 1, 1, 2, 5, 40]), st.sampled_from(["", *NOISE])
    ),
    min_size=1,
    max_size=4,
)


@settings(max_examples=600)
@given(EDITS)
def test_a_mutated_file_gives_a_result_or_our_error_and_loses_no_word(edits):
    text = CLEAN + RICH
    for place, length, noise in edits:
        text = text[:place] + noise + text[place + length :]
    try:
        items = list(read_text(text))
    except InputError:
        return
    source = list(lines.read_lines(io.BytesIO(text.encode())))
    ends = [getattr(item, "line", None) or item.error.line for item in items[1:]] + [len(source) + 1]
    for item, end, following in zip(items, ends, [*items[1:], None], strict=True):
        if isinstance(item, Refusal):
            assert item.error.line
            continue
        assert sorted(item.ids) == list(range(1, len(item.tree) + 1))
        if not isinstance(following, Refusal):
            cells = [line.split() for line in source[item.line - 1 : end - 1]]
            joined = "#" in source[item.line - 1]  # if this line has a word, it is the last of the sentence before
            assert len(item.tree) >= sum(len(row) >= 8 and row[0].isdecimal() for row in cells[joined:])
        if (reference := item.reference) and reference.forms:
            written = format_realized(item, reference.order, reference.forms, reference.tokens)
            assert len(only(written, "ud").tree) == len(item.tree)


def test_the_treebanks_read_without_a_refusal_or_a_notice(shared):
    for path in shared.glob("treebanks/*/dev.conllu.gz"):
        reading = read(path)
        items = list(reading)
        assert [item for item in items if isinstance(item, Refusal)] + all_notices(reading, items) == [], path


def test_a_sentence_of_too_many_characters_is_refused_alone_and_not_kept():
    first, second = read_text(("# " + "x" * 90_000 + "\n") * 50 + CLEAN)
    assert "the limit of 300,000 to a sentence" in first.error.message
    assert (len(first.comments), second.sent_id) == (3, "s2")


def test_an_upload_of_too_many_lines_is_refused():
    with pytest.raises(InputError, match="more lines than the limit of 2,000,000"):
        read_upload(gzip.compress(b"#\n" * 24_000_000, 1))


def test_a_hint_in_an_ordered_sentence_does_not_make_it_a_shuffled_one():
    ordered = conllu("1 otters otter NOUN _ _ 0 root _ _", "2 ! ! PUNCT _ lin=+1 1 punct _ _")
    assert read_text(ordered).layout == "ud"
    assert read_text(ordered.replace("otters\totter", "otter\totters")).layout == "sr19"


def test_a_sentence_without_lemmas_among_others_is_not_inflected():
    *_, lemmas, forms = read_text(CLEAN + conllu("1 otters _ NOUN _ _ 2 nsubj _ _", "2 slept _ VERB _ _ 0 root _ _"))
    assert (lemmas.lemmatized, forms.lemmatized) == (True, False)


@pytest.mark.parametrize("flood", ["#\n", "\n", "#\n\n", "#" * 90_000 + "\n"], ids=range(4))
def test_a_file_is_given_up_where_no_sentence_ends(flood, monkeypatch):
    monkeypatch.setattr("engine.ud.reading.blocks._GIVE_UP", 1)
    *sentences, last = read_text(CLEAN * 20 + flood * (6000 if len(flood) < 9 else 4) + CLEAN)
    assert content(sentences) == content(read_text(CLEAN * 20))
    assert (last.breaks_off, "within 5,000 lines" in last.error.message) == (True, True)
