"""The ordering model `irtg`: rules counted in a treebank."""
