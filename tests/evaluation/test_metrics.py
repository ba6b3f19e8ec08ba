import io
from math import exp, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.evaluation.metrics import bleu, dist, nist, score
from engine.evaluation.texts import read_texts
from tests.ud.samples import CLEAN, INPUTS


def texts(content):
    return tokens(io.BytesIO(content.encode()))


def tokens(source):
    return [text.tokens for text in read_texts(source)]


def test_bleu_adds_one_to_the_longer_ngrams():
    precisions = 5 / 5 * (3 + 1) / (4 + 1) * (1 + 1) / (3 + 1) * (0 + 1) / (2 + 1)
    assert bleu(["d e a b c"], ["A b c d e f"]) == pytest.approx(100 * exp(1 - 6 / 5) * precisions**0.25)


def test_nist_of_sentences_shorter_than_four_words():
    assert nist(["a b"], ["a b"]) == pytest.approx(log2(2))


def test_dist_sums_before_it_divides():
    assert dist(["ab", ""], ["AB", "cdefgh"]) == 25


@given(st.lists(st.tuples(st.text("ab ", max_size=9), st.text("ab ", max_size=9)), max_size=4))
def test_degenerate_input_has_scores_in_range(pairs):
    scores = score([output for output, _ in pairs], [reference for _, reference in pairs])
    assert 0 <= scores.bleu <= 100 and 0 <= scores.dist <= 100 and scores.nist >= 0


def test_sentences_must_pair():
    with pytest.raises(InputError, match="has 1 sentences and the reference 2"):
        score(["a"], ["a", "b"])


@pytest.mark.parametrize(
    "content",
    [
        "The otters painted a café .\nMira laughed .\n",
        "#sent_id = 1\n#text = The otters painted a café .\n\n#sent_id = 2\n#text = Mira laughed .\n\n",
        "\ufeff# sent_id = 1\r\n# text = The otters painted a café .\r\n# text = Mira laughed .",
        CLEAN,
    ],
)
def test_every_format_gives_the_same_texts(content):
    assert texts(content) == ["The otters painted a café .", "Mira laughed ."]


def test_a_missing_text_keeps_its_place():
    assert texts("#sent_id = 1\n\n#sent_id = 2\n#text =\n\n#sent_id = 3\n#text = # 1\n") == [None, None, "# 1"]


def test_references_keep_their_contractions():
    assert tokens(INPUTS / "multiword.conllu") == ["Mira vino del faro ."]


def test_a_tree_without_an_order_is_no_reference():
    assert "no original order" in str(read_texts(INPUTS / "no_forms_shuffled.conllu")[0].error)


@pytest.mark.parametrize(
    ("output", "wanted"),
    [
        ("adapt", (80.3986, 13.4726, 85.5004)),
        ("adapt-augmented", (87.4999, 13.8060, 90.3510)),
        ("reference", (98.9360, 14.3765, 100)),
    ],
)
def test_the_shared_tasks_figures(shared, output, wanted):
    scores = score(*(tokens(shared / f"sr19/en_ewt-test.{name}.txt") for name in (output, "reference")))
    assert (scores.bleu, scores.nist, scores.dist) == pytest.approx(wanted, abs=5e-5)
