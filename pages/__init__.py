"""The pages of the app, one file each, and where the app's files lie in a checkout or an installed wheel."""

from pathlib import Path

PAGES = Path(__file__).parent
STATIC = PAGES.parent / "static"
SAMPLE_DATA = PAGES.parent / "sample_data"
