"""`ordino app`: start Streamlit on the app, whether Ordino is installed from a wheel or run from a checkout."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from streamlit.web import cli

from engine.cli.arguments import between

_ENGINE = Path(__file__).parent.parent


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("--port", type=between(1, 65535), metavar="N", help="(default: 8501)")
    command.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="(default: 127.0.0.1)")


def run(args: Namespace) -> int:
    shipped = _ENGINE / "_app" / "app.py"
    script = shipped if shipped.exists() else _ENGINE.parent / "app.py"
    port = ["--server.port", str(args.port)] if args.port else []
    cli.main(["run", str(script), "--server.address", args.host, *port], prog_name="streamlit")
    return 0
