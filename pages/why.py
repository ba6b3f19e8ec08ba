"""The page why."""
