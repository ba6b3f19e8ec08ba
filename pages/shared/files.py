"""Where the app's own files lie, in a checkout or an installed wheel."""

from pathlib import Path

_ROOT = Path(__file__).parents[2]
PAGES = _ROOT / "pages"
STATIC = _ROOT / "static"
SAMPLE_DATA = _ROOT / "sample_data"
