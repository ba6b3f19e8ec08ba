"""Running a page under AppTest, inside the real menu and frame, and reading what it shows."""

import html
import json
import re
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from streamlit.testing.v1 import AppTest

from pages import PAGES

# AppTest finds nothing to run in a file that only defines st.App.
_SCRIPT = "from app import main\nmain()"


def open_page(name="realize", **parameters):
    """Open a page as a new visitor, with these link parameters."""
    app = AppTest.from_string(_SCRIPT, default_timeout=120)
    app.query_params.update(parameters)
    return go_to(app, name)


def go_to(app, name):
    """Change to a page, as the menu does."""
    return run(app.switch_page(str(PAGES / f"{name}.py")))


def run(app_or_widget):
    """Run the page again, and fail on an uncaught exception: `run(app.button(key="next").click())`."""
    app = app_or_widget.run()
    assert not app.exception, [(error.value, error.stack_trace) for error in app.exception]
    return app


def visit_of(app):
    return app.session_state["visit"]


def remembered(app, name):
    """What the page last asked the visit to remember under this name."""
    return visit_of(app).remembered[name][-1][1]


def link(app):
    """The parameters in the address bar."""
    return {name: value if isinstance(value, str) else value[0] for name, value in app.query_params.items()}


def shared_link(app):
    """The parameters of the link that the page offers for handing out."""
    address = html.unescape(re.search('class="link"><code[^>]*>(.*?)<', markup(app))[1])
    return dict(parse_qsl(urlsplit(address).query))


def paste(app, conllu):
    run(app.segmented_control(key="source").set_value("paste"))
    return run(app.text_area(key="paste").set_value(conllu))


def reload(app, name="realize"):
    """A new visit at the same address, with what the browser has kept of this one."""
    stored = json.dumps({"kept": visit_of(app).dump(), "left": visit_of(app).token})
    with patch("pages.state.browser.NOTHING_STORED", stored):
        return open_page(name, **link(app))


def markup(app):
    """All that `display` and `figure` put on the page, in page order."""
    parts = []
    for node in app.main:
        if node.type == "html":
            parts.append(node.proto.body)
        elif node.type == "bidi_component" and node.proto.json:
            data = json.loads(node.proto.json)
            parts += [data.get("markup", ""), *data.get("slots", {}).values()]
    return "\n".join(parts)


def text(app):
    """The text of `markup`, as a reader sees it, with single spaces."""
    visible = re.sub(r"<(style|script|title)>.*?</\1>", "", markup(app), flags=re.DOTALL)
    spaced = re.sub(r"</(div|p|td|th|li|text|summary)>", " ", visible)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())
