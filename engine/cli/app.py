"""`ordino app`: start Streamlit on the app, whether Ordino is installed from a wheel or run from a checkout."""

from argparse import Namespace
from pathlib import Path

from streamlit.web import cli

_ENGINE = Path(__file__).parent.parent


def run(args: Namespace) -> int:
    shipped = _ENGINE / "_app" / "app.py"
    script = shipped if shipped.exists() else _ENGINE.parent / "app.py"
    port = ["--server.port", str(args.port)] if args.port else []
    cli.main(["run", str(script), "--server.address", args.host, *port], prog_name="streamlit")
    return 0
