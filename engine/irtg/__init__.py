"""Interpreted regular tree grammars (Koller and Kuhlmann 2011). Nothing here knows of UD."""
