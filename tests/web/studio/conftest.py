import pytest
from playwright.sync_api import expect

# Generous, because a busy machine may be fitting a model meanwhile.
PATIENCE = 60_000
OPTIONS = {"viewport": {"width": 1366, "height": 800}, "permissions": ["clipboard-write"]}


class Author:
    """The studio as an author sees it: by labels and roles."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE)

    def press(self, name, role="button"):
        scope = self.page.locator("dialog") if self.page.locator("dialog").count() else self.page
        scope.get_by_role(role, name=name, exact=True).first.click()

    def fill_in(self, submit, **fields):
        for name, text in fields.items():
            field = self.page.locator(f"dialog [name={name}]")
            field.fill(text[:-1])
            field.press_sequentially(text[-1])  # One real key, which a handler could swallow.
        self.press(submit)

    def tab(self, name):
        self.page.get_by_role("navigation", name="Views").get_by_role("link", name=name).click()

    def choose(self, name):
        self.page.get_by_role("navigation", name="Knowledge").get_by_role("link", name=name).click()

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def type(self, label, text):
        field = self.page.locator("main").get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def saved(self):
        expect(self.page.locator("dialog")).to_have_count(0)
        expect(self.page.locator(".saved")).to_have_text("Saved")

    def say(self, text):
        self.page.get_by_label("Say something to").fill(text)
        self.page.keyboard.press("Enter")

    def hears(self, text):
        expect(self.page.locator(".exchange").last.locator(".bubble").nth(1)).to_contain_text(text)


@pytest.fixture
def author(visit):
    """Log in to a server's studio, and open a character if one is named."""
    expect.set_options(timeout=PATIENCE)

    def log_in(server, character=None, expected=()):
        page = visit(server.printed["login"], expected, **OPTIONS)
        if character:
            page.goto(f"{server.url}/owner/studio/{character}")
        return Author(page)

    return log_in
