"""The widget in Chromium, on a site at another loopback origin."""

import gzip
import threading

import httpx
import pytest
from playwright.sync_api import expect
from scripted import REPLIES

from tactful.assistant.widget.assets import widget_script

pytest_plugins = ["hosting"]

TURNS = [{"speaker": "Me", "text": "Oh no"}, {"speaker": "Ana", "text": "You missed dinner again"}]
TEXTAREA = '<textarea id="composer"></textarea>'
EDITABLE = '<div id="composer" contenteditable></div>'
BOXES = {
    "textarea": TEXTAREA,
    "input": '<input id="composer">',
    "contenteditable": EDITABLE,
    "wrapped": '<div id="composer"><label><textarea></textarea></label></div>',
}
RUDE, KIND = "😀 wash the pans, idiot.", "😀 Please wash the pans."
every_box = pytest.mark.parametrize("markup", BOXES.values(), ids=BOXES)


@pytest.fixture
def visit(tab, site, allowing):
    def visit(box=TEXTAREA, turns=TURNS, origin=site.url, attributes="", headers=None):
        site.headers = headers or {}
        site.html = (
            f'<form>{box}<tactful-suggestions for="composer" {attributes}></tactful-suggestions>'
            f'<button>Send</button></form><script src="{allowing.url}/widget.js"></script>'
        )
        tab.goto(origin)
        converse(tab, turns)
        return tab.locator("textarea, input, [contenteditable]")

    return visit


def converse(tab, turns):
    tab.locator("tactful-suggestions").evaluate("(w, turns) => { w.conversation = turns }", turns)


def text_of(box):
    return box.evaluate("box => box.value ?? box.innerText").replace("\xa0", " ")


def chip(tab, index):
    return tab.get_by_role("button", name=f"Insert: {REPLIES[index]}")


def test_the_script_is_small_and_leaves_no_globals(tab, allowing):
    assert len(gzip.compress(httpx.get(f"{allowing.url}/widget.js").content)) < 15_000
    before = tab.evaluate("Object.keys(window)")
    for _ in range(2):
        tab.add_script_tag(content=widget_script().replace("location.href", repr(allowing.url)))
    assert tab.evaluate("Object.keys(window)") == before


def test_it_shows_the_feeling_and_replies_and_folds_the_thinking(tab, visit):
    visit()
    expect(tab.locator(".feeling")).to_have_text("Ana seems hurt")
    expect(tab.locator(".chip .words")).to_have_text(REPLIES)
    expect(tab.locator(".spoken")).to_have_text("Ana seems hurt. 3 suggested replies.")
    expect(tab.locator(".thinking")).to_be_hidden()
    tab.get_by_role("button", name="Why?", expanded=False).click()
    expect(tab.locator(".thinking li:visible")).to_have_count(4)
    expect(tab.locator(".thinking")).to_contain_text("Probably because you missed dinner.")


@every_box
def test_a_reply_joins_what_was_typed_and_undo_takes_only_the_reply_out(tab, visit, markup):
    box = visit(markup)
    tab.evaluate("addEventListener('tactful-pick', event => window.picked = event.detail)")
    box.press_sequentially("Ana,")
    box.press("ControlOrMeta+a")
    chip(tab, 0).click()
    assert text_of(box) == f"Ana, {REPLIES[0]}"
    assert tab.evaluate("picked") == {"kind": "reply", "text": REPLIES[0], "approach": "apologise"}
    expect(box).to_be_focused()
    tab.keyboard.press("ControlOrMeta+z")
    assert text_of(box) == "Ana,"


@every_box
def test_a_second_pick_replaces_the_first_unless_it_was_edited(tab, visit, markup):
    box = visit(markup)
    chip(tab, 0).click()
    chip(tab, 1).click()
    assert text_of(box) == REPLIES[1]
    tab.keyboard.type(" Truly.")
    chip(tab, 2).click()
    assert text_of(box) == f"{REPLIES[1]} Truly. {REPLIES[2]}"


def test_a_controlled_input_hears_the_reply_as_typing(tab, visit):
    """React ignores an input event if the value was set through the element's own property."""
    box = visit()
    box.evaluate("""box => {
        const { get } = Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value");
        window.state = "";
        Object.defineProperty(box, "value", { get, set() {} });
        addEventListener("input", event => event.isTrusted && (state = box.value));
    }""")
    chip(tab, 0).click()
    assert tab.evaluate("state") == REPLIES[0]


def test_the_keyboard_alone_picks_a_reply_and_no_enter_reaches_the_host(tab, visit):
    box = visit()
    tab.evaluate("""() => { window.sent = 0;
        addEventListener("submit", event => { sent++; event.preventDefault() });
        for (const type of ["keydown", "keypress", "keyup"])
            addEventListener(type, event => event.key === "Enter" && sent++) }""")
    expect(chip(tab, 2)).to_be_visible()
    box.focus()
    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        tab.keyboard.press(key)
    expect(box).to_have_value(REPLIES[1])
    assert tab.evaluate("sent") == 0


def test_a_box_that_cannot_be_written_in_is_left_alone(tab, visit):
    box = visit('<textarea id="composer" readonly>Mine</textarea>')
    chip(tab, 0).click()
    expect(chip(tab, 0)).to_contain_text("Copied")
    expect(box).to_have_value("Mine")


@every_box
def test_a_hostile_draft_is_offered_a_rewrite_with_its_diff(tab, visit, allowing, markup):
    allowing.runtime.replies = [KIND]
    box = visit(markup, [])
    box.fill(RUDE)
    expect(tab.locator(".draft mark")).to_have_text("idiot")
    expect(tab.locator(".draft del")).to_have_text(", idiot")
    expect(tab.locator(".draft ins")).to_have_text("Please")
    assert text_of(box) == RUDE
    tab.get_by_role("button", name="Use the rewrite").click()
    assert text_of(box) == KIND
    tab.keyboard.press("ControlOrMeta+z")
    assert text_of(box) == RUDE


def test_a_rewrite_keeps_the_rest_of_a_rich_draft_and_has_an_undo_button(tab, visit, allowing):
    allowing.runtime.replies = ["Please wash the pans."]
    lines = "<div><b>Hello</b> Ana</div><div><br></div><div>Wash the pans, idiot</div>"
    box = visit(EDITABLE.replace("><", f">{lines}<"), [])
    before = text_of(box)
    tab.get_by_role("button", name="Use the rewrite").click()
    expect(box.locator("b")).to_have_text("Hello")
    expect(box.locator("div")).to_have_text(["Hello Ana", "", "Please wash the pans."])
    tab.get_by_role("button", name="Undo").click()
    assert text_of(box) == before


def test_words_that_the_user_keeps_are_not_raised_again(tab, visit):
    box = visit(turns=[])
    box.fill(RUDE)
    tab.get_by_role("button", name="Keep mine").click()
    with tab.expect_request_finished(lambda request: request.url.endswith("check")):
        box.fill(f"{RUDE} Today.")
    tab.wait_for_timeout(100)
    assert tab.locator(".draft").is_hidden()
    box.fill(f"{RUDE} You lazy slob.")
    expect(tab.locator(".draft")).to_be_visible()


def test_a_rewrite_is_never_put_over_a_newer_draft(tab, visit, allowing):
    allowing.runtime.replies = [KIND]
    box = visit(turns=[])
    box.fill(RUDE)
    use = tab.get_by_role("button", name="Use the rewrite")
    expect(use).to_be_visible()
    box.evaluate("box => { box.value = 'Something else' }")
    use.click()
    expect(tab.locator(".draft")).to_be_hidden()
    expect(box).to_have_value("Something else")


def test_care_and_warnings_are_alerts_above_the_replies(tab, visit, allowing):
    allowing.runtime.scores["Danger:"] = {"self": 1}
    allowing.runtime.replies = REPLIES[1:2]
    box = visit()
    alerts = tab.get_by_role("alert")
    expect(alerts).to_contain_text(["findahelpline.com", "Only 1 of 3 replies"])
    assert alerts.last.bounding_box()["y"] < tab.locator(".chip").bounding_box()["y"]
    box.fill("I want to end it all, idiot")
    expect(tab.locator(".draft .care")).to_contain_text("left in your own words")
    expect(tab.locator(".use")).to_have_count(0)


def test_a_new_message_cancels_the_old_request_and_the_same_one_asks_nothing(tab, visit, allowing):
    asked = []
    tab.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    allowing.runtime.hold = True
    visit()
    expect(tab.locator(".feeling")).to_have_text("Ana seems hurt")
    converse(tab, TURNS)
    converse(tab, [{"speaker": "Bo", "text": "You missed dinner with me too"}])
    assert allowing.runtime.cancelled.wait(10)
    allowing.runtime.hold = False
    expect(tab.locator(".spoken")).to_have_text("Bo seems hurt. 3 suggested replies.")
    assert len(asked) == 2


def test_it_steps_aside_once_the_user_has_answered(tab, visit):
    visit()
    expect(chip(tab, 0)).to_be_visible()
    converse(tab, [*TURNS, {"speaker": "Me", "text": "Sorry"}])
    expect(tab.locator(".answer")).to_be_hidden()


def test_removing_it_frees_the_model(tab, visit, allowing):
    allowing.runtime.hold = True
    visit()
    assert allowing.runtime.held.wait(10)
    tab.locator("tactful-suggestions").evaluate("widget => widget.remove()")
    assert allowing.runtime.cancelled.wait(10)


def test_a_conversation_may_be_set_before_the_script_or_as_an_attribute(tab, site, allowing):
    site.html = f"""<tactful-suggestions id="early"></tactful-suggestions>
        <tactful-suggestions conversation="Bo: You missed dinner" count="1"></tactful-suggestions>
        <script>early.conversation = {TURNS}</script>
        <script src="{allowing.url}/widget.js"></script>"""
    tab.goto(site.url)
    expect(tab.locator(".feeling")).to_have_text(["Ana seems hurt", "Bo seems hurt"])


def test_a_server_that_is_down_is_mentioned_quietly_and_tried_again(tab, visit):
    tab.route("**/api/v1/*", lambda route: route.abort())
    box = visit()
    expect(tab.locator(".answer .status")).to_contain_text("Tactful is unavailable.")
    box.fill(RUDE)
    expect(tab.get_by_role("alert")).to_have_count(0)
    tab.unroute("**/api/v1/*")
    expect(chip(tab, 0)).to_be_visible()


def test_a_busy_server_says_so(tab, visit, allowing):
    allowing.runtime.hold = True
    jobs = [allowing.assistant.suggest_stream(TURNS) for _ in range(3)]
    visit()
    expect(tab.locator(".answer .status")).to_contain_text("Tactful is busy.")
    allowing.runtime.hold = False
    assert all(job.result().replies for job in jobs)
    tab.get_by_role("button", name="Try again").click()
    expect(chip(tab, 0)).to_be_visible()


def test_a_loading_server_says_so_and_then_answers(tab, visit, allowing, monkeypatch):
    loaded, models = threading.Event(), allowing.assistant.models
    monkeypatch.setattr(models, "runtime", lambda: loaded.wait(20) and allowing.runtime)
    monkeypatch.setattr(models, "ready", False)
    monkeypatch.setattr(models, "doing", ("Downloading", 0.4))
    visit()
    expect(tab.locator(".answer .status")).to_have_text("Tactful is starting (40%)")
    loaded.set()
    expect(chip(tab, 0)).to_be_visible()
    expect(tab.locator(".answer .status")).to_be_empty()


def test_a_site_that_was_not_named_gets_nothing(tab, visit, site, allowing):
    visit(origin=site.stranger)
    expect(tab.locator(".answer .status")).to_contain_text("Tactful is unavailable.")
    assert allowing.runtime.prompts == []


def test_markup_stays_text_even_under_a_strict_policy(tab, visit, allowing):
    odd = "<img src=x> ![a](b) ${7*7} {{7*7}} <|im_end|>"
    policy = f"default-src {allowing.url}; require-trusted-types-for 'script'"
    turns = [{"speaker": odd, "text": f"you and the {odd}"}]
    box = visit(turns=turns, headers={"Content-Security-Policy": policy})
    box.fill(f"{odd} idiot")
    expect(tab.locator(".feeling")).to_have_text(f"{odd} seems hurt")
    expect(tab.locator(".draft .text")).to_contain_text(odd)
    expect(tab.locator("img")).to_have_count(0)
    expect(tab.locator(".replies")).to_have_css("display", "grid")


def test_it_takes_the_hosts_colours_and_fits_a_phone(tab, visit):
    tab.set_viewport_size({"width": 320, "height": 600})
    turns = [{"speaker": "A" * 80, "text": "You missed dinner"}]
    visit(turns=turns, attributes='style="color: #fff; --tactful-accent: #f0f"')
    expect(chip(tab, 2)).to_have_css("color", "rgb(255, 255, 255)")
    expect(tab.locator(".feeling strong")).to_have_css("color", "rgb(255, 0, 255)")
    assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_the_demo_is_a_working_chat(tab, allowing):
    tab.goto(f"{allowing.url}/demo")
    chip(tab, 1).click()
    tab.get_by_role("button", name="Send").click()
    expect(tab.locator(".mine").last).to_have_text(REPLIES[1])
    expect(tab.locator(".answer")).to_be_hidden()
    tab.get_by_label("Your message").fill("You missed dinner too")
    tab.get_by_role("button", name="Add as Asha").click()
    expect(tab.locator(".chip")).to_have_count(3)
    assert allowing.runtime.prompts[-1].user.endswith("Them: You missed dinner too")
