"""Giving files to a page and taking them from it, for tests and benchmarks."""

from collections.abc import Container, Sequence

from playwright.sync_api import Download, Page

from tests.browser.harness import settle


def untidy(sentences: Sequence[str], broken: Container[int]) -> bytes:
    """A file with a byte order mark and CRLF line ends, in which the sentences at some places have a bad HEAD."""
    blocks = (text.replace("\t0\troot", "\t9999\troot") if at in broken else text for at, text in enumerate(sentences))
    return "\n\n".join(blocks).replace("\n", "\r\n").encode("utf-8-sig")


def upload(page: Page, key: str, name: str, content: bytes) -> None:
    """Give a file to the uploader with this key."""
    page.locator(f".st-key-{key} input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def download(page: Page, key: str) -> Download:
    """Press the download button with this key."""
    with page.expect_download() as pending:
        page.locator(f".st-key-{key} button:visible").click()
    return pending.value


def go_to(page: Page, title: str) -> None:
    """Change to another page by the menu."""
    page.get_by_role("link", name=title).click()
    settle(page)
