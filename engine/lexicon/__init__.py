"""Lemmas, tags, forms and the edits between them."""
