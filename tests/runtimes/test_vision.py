"""The default vision model, which is also the smallest real one."""

from threading import Event

import pytest
from PIL import Image

from tactful.errors import CancelledError
from tactful.runtimes.loading import load_vision
from tactful.settings import Settings


def test_each_frame_gets_its_own_answer_and_a_cancelled_call_none():
    see, cancel = load_vision(Settings(), lambda *_: None), Event()
    frames = [Image.new("RGB", (64, 48), "red"), Image.new("RGB", (48, 64), "blue")]
    red, blue = see(frames, "What colour is this image?", "The colour is", cancel)
    assert "red" in red.lower() and "blue" in blue.lower()
    cancel.set()
    with pytest.raises(CancelledError):
        see(frames[:1], "What is this?", "A", cancel)
