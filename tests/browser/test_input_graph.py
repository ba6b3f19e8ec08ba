from playwright.sync_api import expect

SMALLEST = """() => Math.min(...[...document.querySelectorAll(".st-key-graph .stGraphVizChart text")].map(
    (text) => text.getAttribute("font-size") * text.getScreenCTM().a))"""


def test_a_long_sentence_is_legible_and_can_be_zoomed_panned_and_folded(visit):
    page = visit("/?example=long", width=1280, height=720)
    nodes, box = page.locator(".st-key-graph .node"), page.locator(".st-key-graph_box_graph")
    expect(nodes).to_have_count(40)
    page.wait_for_function(f"({SMALLEST})() >= 12 && ({SMALLEST})() < 13")

    page.get_by_role("button", name="Zoom in").click()
    assert page.evaluate(SMALLEST) >= 15
    before, (x, y, _, _) = box.evaluate("box => box.scrollLeft"), box.bounding_box().values()
    page.mouse.move(x + 200, y + 100)
    page.mouse.down()
    page.mouse.move(x + 150, y + 100)
    page.mouse.up()
    assert box.evaluate("box => box.scrollLeft") == before + 50

    nodes.filter(has_text="teacher").click()
    expect(nodes).to_have_count(26)
    nodes.filter(has_text="teacher [+14]").click()
    expect(nodes).to_have_count(40)
