"""Figures and exports as strings: SVG, DOT, pyvis, LaTeX and CSV."""
