"""A treebank's sentence as plain text."""

from collections.abc import Callable, Collection

from engine.explanation.examples import written
from engine.study.words import Cases
from engine.ud.sentence import Sentence, detokenize


def text_of(sentence: Sentence, words: Collection[int] = (), escape: Callable[[str], str] = str) -> str:
    """The sentence as it was written, with these words of its tree in brackets."""
    return detokenize(
        [
            token._replace(text=("[{}]" if any(word in words for word in spelt) else "{}").format(escape(token.text)))
            for token, spelt in written(sentence)
        ]
    )


def quoted(cases: Cases, limit: int) -> list[dict[str, str]]:
    """A few examples, each with its `sent_id`, and its `text` with the words that were counted in brackets."""
    sentences = cases.words.sentences
    return [
        {"sent_id": sentences[case.sentence].sent_id, "text": text_of(sentences[case.sentence], case.words)}
        for case in cases.examples(limit)
    ]
