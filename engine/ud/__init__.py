"""Universal Dependencies: trees, references, and reading and writing CoNLL-U."""
