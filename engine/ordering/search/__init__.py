"""Search over the orders of one domain, which `maxent` and `ngram` share."""
