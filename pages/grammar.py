"""The page grammar."""
