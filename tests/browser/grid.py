"""The Count page, as a person sees and uses it."""

from playwright.sync_api import expect

# The clipboard's own events, since the tests' windows share the machine's clipboard.
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = {clipboardData, bubbles: true, cancelable: true};
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
}"""
COPY = """() => {
    const clipboardData = new DataTransfer();
    document.activeElement.dispatchEvent(new ClipboardEvent("copy", {clipboardData}));
    return clipboardData.getData("text/plain");
}"""


class Grid:
    def __init__(self, page, url):
        self.page = page
        self.names = page.locator("#grid-rows .name .value")
        self.panel = page.locator("#panel")
        page.goto(url)
        expect(page.locator("#grid-shown")).not_to_be_empty()

    def cell(self, name, field):
        named = self.page.locator(".name").get_by_text(name, exact=True)
        return self.page.locator("#grid-rows tr").filter(has=named).locator(f".{field} .value")

    def go_to(self, name, field):
        self.cell(name, field).locator("xpath=ancestor::td").click(position={"x": 4, "y": 4})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, text):
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def paste(self, text):
        self.page.evaluate(PASTE, text)

    def copy(self):
        return self.page.evaluate(COPY)

    def has_size(self, size):
        expect(self.page.locator("#size")).to_have_text(f"{size} FP")

    def is_saved(self):
        expect(self.page.locator("#grid-saving")).to_have_attribute("data-state", "saved")
