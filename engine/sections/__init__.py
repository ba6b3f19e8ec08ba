"""The versioned, checked parts of a model file."""
