from playwright.sync_api import expect
from scripted import scripted_embedder

from tactful.runtimes import loading

pytest_plugins = ["hosting"]


def test_a_text_gets_bars_and_reasons(page, served, monkeypatch):
    monkeypatch.setattr(loading, "load_embedder", lambda *_: scripted_embedder)
    served.runtime.scores["Feeling:"] = {"hurt": 3, "<b>x</b>": 1}
    page.get_by_role("tab", name="Feelings").click()
    page.get_by_label("A text to read").fill("You missed dinner again")
    page.get_by_text("Your own labels").click()
    page.locator("[name=labels]").fill("hurt, <b>x</b>")
    page.get_by_role("button", name="Find the feelings").click()
    expect(page.locator(".odds")).to_have_text("hurt75%<b>x</b>25%")
    expect(page.locator(".why")).to_contain_text("I missed dinner.")


def test_a_conversation_gets_a_strip_for_each_person(page):
    page.locator(".composer").fill("Ana: I waited\nJo: Oh no\nAna: You missed dinner")
    page.get_by_role("tab", name="Feelings").click()
    page.get_by_role("button", name="Plot it").click()
    expect(page.locator("#felt h3")).to_have_text(["Ana", "Jo"])
    expect(page.locator(".strip circle")).to_have_count(3)


def test_a_table_comes_back_as_a_download(page):
    page.get_by_role("tab", name="Feelings").click()
    table = {"name": "notes.csv", "mimeType": "text/csv", "buffer": b"id,text\n1,You forgot\n"}
    page.get_by_label("A table", exact=True).set_input_files(table)
    page.get_by_label("With emotions").uncheck()
    page.get_by_role("button", name="Annotate").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the copy").click()
    assert download.value.suggested_filename == "notes.annotated.csv"
    assert "1,You forgot,hurt" in download.value.path().read_text()
