"""The errors that Ordino raises on purpose. Their text is meant for the user."""


class OrdinoError(Exception):
    """Something cannot be done, for a reason that the user can act on."""


class InputError(OrdinoError):
    """A file or typed text cannot be read.

    >>> print(InputError("HEAD 9, but the sentence has 6 words", line=7))
    line 7: HEAD 9, but the sentence has 6 words
    """

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column

    @classmethod
    def at(cls, message: str, text: str, position: int) -> "InputError":
        """The error for one character of a text. Lines and columns count from 1."""
        return cls(message, text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position))

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        column = "" if self.column is None else f", column {self.column}"
        return f"line {self.line}{column}: {self.message}"


class ModelError(OrdinoError):
    """A model cannot be found, opened or trained."""
