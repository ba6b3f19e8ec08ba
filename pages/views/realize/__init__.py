"""The panels and tabs of the page Realize."""
