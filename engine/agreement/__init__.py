"""Completing a tree: the features that whoever typed it left to the grammar."""
