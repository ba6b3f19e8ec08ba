"""From treebanks to a model, and where treebanks come from."""
