"""Running a page under AppTest, inside the real menu and frame, and reading what it shows."""

import html
import json
import re

from streamlit.testing.v1 import AppTest

from pages import PAGES

# AppTest finds nothing to run in a file that only defines st.App.
_SCRIPT = "from app import main\nmain()"


def open_page(name="realize", **link):
    """Open a page as a new visitor, with these link parameters."""
    app = AppTest.from_string(_SCRIPT, default_timeout=120)
    app.query_params.update(link)
    return go_to(app, name)


def go_to(app, name):
    """Change to a page, as the menu does."""
    return run(app.switch_page(str(PAGES / f"{name}.py")))


def run(app_or_widget):
    """Run the page again, and fail on an uncaught exception: `run(app.button(key="next").click())`."""
    app = app_or_widget.run()
    assert not app.exception, [(error.value, error.stack_trace) for error in app.exception]
    return app


def markup(app):
    """All that `display` and `figure` put on the page, in page order."""
    parts = []
    for node in app.main:
        if node.type == "html":
            parts.append(node.proto.body)
        elif node.type == "bidi_component" and node.proto.json:
            parts.append(json.loads(node.proto.json).get("markup", ""))
    return "\n".join(parts)


def text(app):
    """The text of `markup`, as a reader sees it, with single spaces."""
    visible = re.sub(r"<(style|script|title)>.*?</\1>", "", markup(app), flags=re.DOTALL)
    spaced = re.sub(r"</(div|p|td|th|li|text|summary)>", " ", visible)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())
