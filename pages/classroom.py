"""The page classroom."""
