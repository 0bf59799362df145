from pathlib import Path

from playwright.sync_api import expect
from scripted import REPLIES

pytest_plugins = ["hosting"]

CHAT = "Ana: I waited an hour\nJo: Oh no\nAna: You missed dinner again"


def suggest(page, text=CHAT):
    page.locator(".composer").fill(text)
    page.get_by_role("button", name="Suggest replies").click()


def test_a_pasted_chat_gets_a_reading_and_replies_to_edit_copy_and_carry_on_with(page):
    suggest(page)
    expect(page.locator(".bubbles .mine .text")).to_have_text(["Oh no"])
    expect(page.locator(".reading h2")).to_have_text("Ana seems hurt")
    expect(page.get_by_label("Repair")).to_have_value(REPLIES[2])
    expect(page.locator(".thinking li")).to_have_count(4)
    page.get_by_label("Apologise").fill("Sorry, truly.")
    page.get_by_role("button", name="Copy").first.click()
    expect(page.locator(".copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "Sorry, truly."
    page.get_by_role("button", name="Add to conversation").first.click()
    expect(page.locator(".bubbles .mine .text")).to_have_text(["Oh no", "Sorry, truly."])


def test_one_click_corrects_the_reading(page, served):
    page.get_by_role("button", name="Bad news").click()
    expect(page.get_by_label("Repair")).to_be_visible()
    page.get_by_role("button", name="worry", exact=True).click()
    expect(page.get_by_label("Offer")).to_be_visible()
    assert "Situation: worry" in served.runtime.reply_prompts[-1].notes


def test_bubbles_can_be_built_edited_reassigned_deleted_and_restored(page, served):
    for text, button in [("one", "Add as mine"), ("two", "Add as theirs"), ("go", "Add as mine")]:
        page.locator(".composer").fill(text)
        page.get_by_role("button", name=button).click()
        expect(page.locator(".bubbles .text").last).to_have_text(text)
    page.get_by_label("Who wrote this").last.select_option("Them")
    page.locator(".bubbles .text").first.fill("edited")
    page.get_by_label("Delete this message").nth(1).click()
    page.get_by_label("Delete this message").first.click()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Just explain").click()
    expect(page.locator(".reading dl")).to_be_visible()
    assert served.runtime.prompts[-1].user == "Me: edited\nThem: go"


def test_an_export_is_opened_and_a_binary_file_explained(page):
    picker = page.get_by_label("Chat export")
    picker.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"\x89PNG\0\0\0"})
    expect(page.locator(".problem")).to_be_visible()
    picker.set_input_files(next(Path(__file__).parent.rglob("wa_ios_media.zip")))
    expect(page.locator(".bubbles li").first).to_be_visible()
    expect(page.locator(".problem")).to_be_hidden()


def test_stop_really_stops_the_model(page, served):
    served.runtime.hold = True
    suggest(page)
    expect(page.locator(".reading h2")).to_have_text("Ana seems hurt")
    page.get_by_role("button", name="Stop").first.click()
    expect(page.locator("#answer .notice")).to_have_text("Stopped.")
    assert served.runtime.cancelled.wait(5)


def test_closing_the_page_frees_the_model(page, served):
    served.runtime.hold = True
    other = page.context.new_page()
    other.goto(served.url)
    suggest(other)
    assert served.runtime.held.wait(10)
    other.close()
    assert served.runtime.cancelled.wait(10)


def test_two_people_at_once_see_only_their_own_chat(page, tab, served):
    served.runtime.hold = True
    tab.goto(served.url)
    suggest(page)
    suggest(tab, "Bartholomew: You missed my birthday")
    assert served.runtime.held.wait(10)
    served.runtime.hold = False
    for shown, own, other in [(page, "Ana", "Bartholomew"), (tab, "Bartholomew", "an hour")]:
        expect(shown.locator(".reading h2")).to_have_text(f"{own} seems hurt")
        expect(shown.locator(".thinking li")).to_have_count(4)
        assert other not in shown.content()


def test_care_is_shown_above_the_replies(page, served):
    served.runtime.scores["Danger:"] = {"self": 1}
    suggest(page)
    expect(page.locator(".notice.care")).to_contain_text("findahelpline.com")


def test_markup_and_template_syntax_stay_text(page):
    odd = "<img src=x> ![a](b) ${7*7} {{value}} `x` @children"
    suggest(page, f'[{{"speaker": "{odd}", "text": "you and the {odd}"}}]')
    expect(page.locator(".reading h2")).to_have_text(f"{odd} seems hurt")
    expect(page.locator(".bubbles .text")).to_have_text(f"you and the {odd}")
    expect(page.locator("#answer img, .bubbles img")).to_have_count(0)


def test_the_rewrite_tab_marks_words_as_you_type_and_shows_a_diff(page, served):
    served.runtime.replies = ["😀 Please wash the pans."]
    page.get_by_role("tab", name="Rewrite").click()
    page.get_by_label("Your draft").fill("😀 wash the pans, idiot.")
    expect(page.locator(".marked mark")).to_have_text("idiot")
    page.locator("#rewrite").click()
    expect(page.locator(".diff del")).to_have_text(", idiot")
    expect(page.locator(".diff ins")).to_have_text("Please")
    served.runtime.replies = ['Please wash the "<b>${pans}</b>".']
    page.get_by_label("Your draft").fill('Please wash the "<b>${pans}</b>", idiot.')
    page.locator("#rewrite").click()
    expect(page.locator(".diff")).to_have_text('Please wash the "<b>${pans}</b>", idiot.')


def test_every_tab_is_in_sight_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.reload()
    expect(page.get_by_role("tab")).to_have_text(
        ["Reply", "Rewrite", "Feelings", "Captions", "Score"]
    )
