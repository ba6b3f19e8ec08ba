"""Running text, cut as its reference is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.evaluation.pairing import comparable
from engine.evaluation.texts import Transcript
from engine.evaluation.tokenization import tokenize_like


@pytest.mark.parametrize(
    ("text", "reference", "tokens"),
    [
        ("(In the U.S., 3.5%.)", "( 3.5 % in the U.S. , . )", "( In the U.S. , 3.5 % . )"),
        ("The otters sleeps.", "The otter sleep .", "The otters sleeps ."),
        ("I cannot go", "I can not go", "I can not go"),
        ("l'homme arrive-t-il?", "l' homme arrive -t-il ?", "l' homme arrive -t-il ?"),
        ("魚を猫が食べる。", "猫 が 魚 を 食べ た 。", "魚 を 猫 が 食べ る 。"),
    ],
)
def test_tokens_are_cut_as_in_the_reference(text, reference, tokens):
    assert tokenize_like(text, reference) == tokens


@given(st.text("abİ'.猫 ", max_size=20), st.text("abİ'.猫 ", max_size=20))
def test_only_spaces_are_added(text, reference):
    assert tokenize_like(text, reference).replace(" ", "") == text.replace(" ", "")


def test_tokenized_output_is_left_as_it_is():
    outputs = ["I don't know .", *["Mira laughed ."] * 4]
    references = ["I do n't know .", *outputs[1:]]
    assert comparable(list(map(Transcript, outputs)), list(map(Transcript, references))) == (outputs, references, False)


def test_a_contraction_is_not_cut_to_fit_a_reference_that_cannot_show_it():
    with pytest.raises(InputError, match="“desse”"):
        comparable([Transcript("gosto desse")], [Transcript(words="gosto de esse")])


def test_an_output_without_contractions_scores_as_it_stands():
    pairs = comparable([Transcript("vou a o rio .")], [Transcript("vou ao rio .")])
    assert pairs == (["vou a o rio ."], ["vou ao rio ."], False)
