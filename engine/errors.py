"""The errors that Ordino raises on purpose. Their text is meant for the user."""


class OrdinoError(Exception):
    """Something cannot be done, for a reason that the user can act on."""


class InputError(OrdinoError):
    """A file or typed text cannot be read.

    >>> print(InputError("HEAD 9, but the sentence has 6 words", line=7))
    line 7: HEAD 9, but the sentence has 6 words
    """

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class ModelError(OrdinoError):
    """A model cannot be found, opened or trained."""
