"""Why this order, and why not mine? Explanations come from the very numbers that made the ranking."""

from engine.explanation.verdict import Explanation, explain

__all__ = ["Explanation", "explain"]
