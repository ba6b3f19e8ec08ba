"""The ordering model `ngram`: dependency n-grams."""
