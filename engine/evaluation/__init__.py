"""Metrics, and the comparison of results with their originals."""
