"""The parts of the page Grammar."""
