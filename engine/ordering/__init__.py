"""Word order: three models, each of which turns a tree into a sentence grammar."""
