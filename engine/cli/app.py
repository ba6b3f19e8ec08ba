"""`ordino app`: start Streamlit on the app, whether Ordino is installed from a wheel or run from a checkout."""

import os
import socket
from argparse import ArgumentParser, Namespace
from pathlib import Path

from streamlit import net_util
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
    is_open = args.host in ("0.0.0.0", "::") and "STREAMLIT_BROWSER_SERVER_ADDRESS" not in os.environ
    shown = ["--browser.serverAddress", socket.gethostname()] if is_open else []
    # Streamlit asks an outside service for this machine's address, also whenever a request has an unknown origin.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    cli.main(["run", str(script), "--server.address", args.host, *port, *shown], prog_name="streamlit")
    return 0
