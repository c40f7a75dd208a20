"""An expert's hands on the labelling page."""

from playwright.sync_api import expect

# Finds the UTF-16 place of a code point among the text nodes, as a person's selection would.
LOCATE = """
const locate = (codePoints, isEnd) => {
  const holder = document.getElementById("text");
  let units = [...holder.textContent].slice(0, codePoints).join("").length;
  const nodes = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    if (units < nodes.currentNode.length + isEnd) return [nodes.currentNode, units];
    units -= nodes.currentNode.length;
  }
};
const range = document.createRange();
range.setStart(...locate(start, 0));
range.setEnd(...locate(end, 1));
"""


def edges(page, start, end):
    """The points on screen at which a stretch of the text begins and ends."""
    boxes = page.evaluate(
        f"([start, end]) => {{ {LOCATE}"
        " return [...range.getClientRects()].map((box) => box.toJSON()); }",
        [start, end],
    )
    first, last = boxes[0], boxes[-1]
    return (first["left"] + 1, first["top"] + first["height"] / 2), (
        last["right"] - 1,
        last["top"] + last["height"] / 2,
    )


def drag(page, source, target):
    page.mouse.move(*source)
    page.mouse.down()
    page.mouse.move(*target, steps=3)
    page.mouse.up()


def select(page, start, end):
    drag(page, *edges(page, start, end))


def labels(page):
    return page.locator("#text mark.labelled")


def wait_until_saved(page):
    expect(page.locator("#save-state")).to_have_attribute("data-state", "saved")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
