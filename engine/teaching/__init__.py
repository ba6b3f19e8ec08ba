"""Lessons, their goals, and the grading of answers."""
