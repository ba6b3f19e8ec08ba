"""Crossing arcs: which ancestor hosts a word, and the rules that carry its gap up to there."""
