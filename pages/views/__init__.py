"""The parts of each page, in a folder of its name."""
