"""From plain text to trees: sentences, tokens, words, tags, lemmas, heads and relations."""
