"""Judging minimal pairs: which of two sentences the model prefers, by what odds, and why."""
