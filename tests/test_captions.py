import base64
import json

import httpx
import pytest
from sample_pictures import BLUE, RED, halves, saved, video
from scripted import ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.errors import InputError, TooLargeError
from tactful.runtimes import loading

pytestmark = pytest.mark.usefixtures("vision")
ARTICLE = "Monday, May 4, 2020\n\nA baker in Ghent has made 300 loaves for the town's nurses."
HEADLINES = [
    "300 loaves for the nurses of Ghent",
    "A baker thanks a town",
    "Who feeds the nurses?",
]
CAPTIONS = ["One kite, no plans.", "The field belongs to the kite.", "Where is the kite off to?"]
PHOTO = saved(halves(), "JPEG")


def writing(*replies, **scores):
    runtime = ScriptedRuntime(scores, replies)
    return Assistant(backend=runtime, sensor=scripted_sensor), runtime


def test_an_article_gets_three_headlines_from_the_thoughts_shown():
    assistant, runtime = writing(f'"{HEADLINES[0]}."', *HEADLINES[1:])
    result = assistant.caption(ARTICLE)
    assert (result.captions, result.warnings) == (HEADLINES, [])
    assert [thought.step for thought in result.thoughts] == ["content", "feeling", "plan"]
    prompt = runtime.reply_prompts[0]
    assert prompt.user.startswith("Article: A baker") and not prompt.adapted
    assert all(thought.answer.split()[-1] in prompt.user for thought in result.thoughts)
    assert runtime.reply_prompts[2].notes.endswith(f'"{HEADLINES[1]}"\n3. (as a question) "')


@pytest.mark.parametrize(
    "bad",
    [
        "500 loaves for the nurses",
        "The nurses thank a baker called Pieter",
        "China Thanks Baker for Loaves",
        "Baker Gives Nurses Loaves for Japan",
        "Baker arrested over loaves",
        "You won't believe these loaves",
        "A lovely day",
        "[Name] the baker",
        HEADLINES[0].upper(),
    ],
)
def test_a_headline_that_fails_a_check_is_written_again(bad):
    assistant, _ = writing(HEADLINES[0], bad, *HEADLINES[1:])
    assert assistant.caption(ARTICLE).captions == HEADLINES


def test_a_country_may_stand_for_its_adjective():
    assistant, _ = writing("A baker in Korea feeds the nurses")
    result = assistant.caption("A Korean baker has made loaves for the nurses.", count=1)
    assert result.captions == ["A baker in Korea feeds the nurses"]


def test_when_nothing_passes_it_says_so():
    assistant, _ = writing("9,000 loaves")
    assert assistant.caption(ARTICLE).warnings[0].startswith("No caption passed")
    assert assistant.describe(ARTICLE).text == ""


@pytest.mark.parametrize("tone", ["humorous", "Funny", "excited"])
@pytest.mark.parametrize(("ending", "odds"), [("", 0.7), (" Later, two nurses died.", 0.3)])
def test_a_tragedy_gets_no_joke(tone, ending, odds):
    scores = {"In one word, it is about": {"war": odds, "food": 1 - odds}}
    assistant, runtime = writing("Loaves for nurses, haha", "So many loaves!", *HEADLINES, **scores)
    result = assistant.caption(ARTICLE + ending, tone=tone, count=1)
    assert result.captions == HEADLINES[:1]
    assert "could hurt here" in result.warnings[0]
    assert "respectful headlines" in runtime.reply_prompts[0].user


def test_a_long_article_is_read_from_its_opening_and_says_so():
    assistant, runtime = writing(*HEADLINES)
    result = assistant.caption(ARTICLE + " The queue grew all day." * 500)
    assert result.warnings == ["Read the first 197 of 2,512 words."]
    assert len(runtime.prompts[0].user) < 1200


def test_a_photo_is_captioned_from_what_was_seen_and_nothing_more(vision):
    assistant, _ = writing("Children chase a kite at sunset.", *CAPTIONS)
    result = assistant.caption(PHOTO)
    assert result.captions == CAPTIONS
    assert result.thoughts[0].answer == "A kite, a field."
    assistant.caption(PHOTO, tone="warm")
    assert [len(frames) for frames in vision] == [1]


def test_a_photos_description_is_what_was_seen_and_then_a_feeling():
    result = writing("the dog chases it.", 'the kite hangs there. It is red."')[0].describe(PHOTO)
    assert (
        result.text == "A kite, a field. There is something warm in the way the kite hangs there."
    )


def test_a_video_is_seen_as_three_frames(vision):
    writing(*CAPTIONS)[0].caption(video([RED] * 5 + [BLUE] * 5))
    assert [len(frames) for frames in vision] == [3]


def test_a_picture_may_be_a_path_a_name_bytes_or_base64(tmp_path):
    (path := tmp_path / "My photo.JPG").write_bytes(PHOTO)
    encoded = base64.encodebytes(PHOTO).decode()
    for image in (path, str(path), PHOTO, encoded, f"data:image/jpeg;base64,{encoded}"):
        assert writing(*CAPTIONS)[0].caption(image=image).captions == CAPTIONS


def test_a_text_never_loads_the_vision_model(monkeypatch):
    monkeypatch.setattr(loading, "load_vision", None)
    assert writing(*HEADLINES)[0].caption(ARTICLE).captions


@pytest.mark.parametrize(("asked", "used"), [("nostalgic", "nostalgic"), ("Pride", "proud")])
def test_a_description_takes_any_emotion(asked, used):
    assistant, runtime = writing("The baker gave all that he had.")
    assert assistant.describe(ARTICLE, tone=asked).text == "The baker gave all that he had."
    assert f"very {used} feeling" in runtime.reply_prompts[0].user


def test_another_language_is_turned_away_by_light():
    result = writing()[0].caption("Ein Bäcker aus Gent hat heute dreihundert Brote verschenkt.")
    assert not result.captions and "not in English" in result.warnings[0]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "exactly one of text, image"),
        ({"text": ARTICLE, "image": PHOTO}, "exactly one"),
        ({"text": " "}, "is empty"),
        ({"image": "no such thing!"}, "not base64"),
        ({"image": "missing.jpg"}, "Cannot read"),
        ({"image": b"plain words"}, "neither a photo"),
        ({"text": ARTICLE, "tone": "purple"}, "no tone called"),
    ],
)
def test_bad_input_is_refused_before_any_model_is_used(assistant, runtime, given, message):
    with pytest.raises(InputError, match=message):
        assistant.caption(**given)
    assert not runtime.prompts


def test_a_huge_text_is_refused(assistant):
    with pytest.raises(TooLargeError, match="200,000"):
        assistant.describe("word " * 50_000)


def test_the_api_takes_base64_and_streams_the_loading_of_the_vision_model(served):
    served.runtime.replies = CAPTIONS
    body = {"image": base64.b64encode(PHOTO).decode(), "stream": True}
    answer = httpx.post(f"{served.url}/api/v1/caption", json=body)
    events = [json.loads(line[5:]) for line in answer.iter_lines() if line.startswith("data:")]
    assert [event["type"] for event in events] == ["progress", *["thought"] * 3, "done"]
    assert (events[0]["step"], events[-1]["result"]["captions"]) == ("Downloading", CAPTIONS)


def test_the_api_never_takes_an_image_for_a_path(served, tmp_path):
    (path := tmp_path / "private.jpg").write_bytes(PHOTO)
    answer = httpx.post(f"{served.url}/api/v1/describe", json={"image": str(path)})
    assert (answer.status_code, answer.json()["error"]["message"]) == (422, "image: is not base64.")
