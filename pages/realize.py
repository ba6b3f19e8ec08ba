"""The page Realize."""
