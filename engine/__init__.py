"""Ordino."""
