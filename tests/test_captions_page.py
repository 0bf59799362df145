from playwright.sync_api import expect
from sample_pictures import halves, saved

pytest_plugins = ["hosting"]


def choose(page, data):
    page.get_by_role("tab", name="Captions").click()
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}
    page.locator("#captions [name=image]").set_input_files(file)


def test_a_photo_gets_captions_that_stay_text(page, served, vision):
    served.runtime.replies = ["A kite &amp; its field.", "Kite *weather*", "Whose kite is it?"]
    choose(page, saved(halves(), "JPEG"))
    expect(page.get_by_alt_text("The chosen photo").first).to_be_visible()
    page.get_by_role("button", name="Write captions").click()
    expect(page.locator(".written")).to_have_text(served.runtime.replies)
    expect(page.locator("#captioned .thinking li")).to_have_count(3)


def test_a_file_that_is_no_photo_is_explained_and_the_article_comes_back(page, served):
    served.runtime.replies = ["The bridge is open at last."]
    page.get_by_role("tab", name="Captions").click()
    page.get_by_label("An article").fill("The bridge opened.")
    choose(page, b"not a photo")
    page.get_by_role("button", name="Describe it").click()
    expect(page.locator("#captioned .notice")).to_contain_text("neither a photo nor a video")
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Describe it").click()
    expect(page.locator(".written")).to_have_text(served.runtime.replies)


def test_a_reply_to_the_conversation_is_scored(page):
    page.locator(".composer").fill("Jo: Hello\nAna: You missed dinner")
    page.get_by_role("tab", name="Score").click()
    page.get_by_label("The response").fill("I'm sorry.")
    page.get_by_role("button", name="Score it").click()
    expect(page.locator("#scored h2")).to_have_text("15.0 out of 25, as a reply")
    expect(page.locator("#scored .track")).to_have_count(5)
