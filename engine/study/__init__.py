"""Questions about a whole treebank: a study of one alternation, an audit of its annotation, a sketch of its grammar."""
