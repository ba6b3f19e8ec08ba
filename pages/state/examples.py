"""The examples in sample_data/examples/, one file for each language. Comments give each its title and settings."""

from dataclasses import dataclass
from functools import cache

from engine.settings import Settings
from engine.ud.reading import read
from engine.ud.sentence import Refusal, Sentence
from pages import SAMPLE_DATA
from pages.state.settings import NAMES, amended

_LANGUAGES = {
    "en": "English",
    "ar": "Arabic",
    "zh": "Chinese",
    "fr": "French",
    "hi": "Hindi",
    "id": "Indonesian",
    "ja": "Japanese",
    "ko": "Korean",
    "pt": "Portuguese",
    "ru": "Russian",
    "es": "Spanish",
}


@dataclass(frozen=True)
class Example:
    """A sentence that shows something, with the model and settings under which it does."""

    key: str
    title: str
    note: str
    sentence: Sentence
    model: str
    settings: Settings


def comment(sentence: Sentence, name: str) -> str:
    """The value of a comment `# name = value`, or the empty string."""
    pairs = (line.lstrip("# ").partition("=") for line in sentence.comments)
    return next((value.strip() for key, _, value in pairs if key.strip() == name), "")


@cache
def examples() -> tuple[Example, ...]:
    """All examples, English first. A sentence's `sent_id` is its key in links."""
    found = []
    for code, language in _LANGUAGES.items():
        for sentence in read(SAMPLE_DATA / "examples" / f"{code}.conllu", "ud"):
            if isinstance(sentence, Refusal):
                raise sentence.error
            settings = amended(Settings(), {name: comment(sentence, name) for name in NAMES})
            title, note = f"{language} · {comment(sentence, 'title')}", comment(sentence, "note")
            found.append(Example(sentence.sent_id, title, note, sentence, comment(sentence, "model"), settings))
    return tuple(found)
