"""The page batch."""
