"""From ordered lemmas to text: inflection, contraction, casing and spacing, all learnt from a treebank."""
