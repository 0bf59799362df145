from io import BytesIO

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from sample_pictures import BLUE, GREEN, RED, halves, saved, video

from tactful.errors import InputError, TooLargeError
from tactful.pictures import frames
from tactful.pictures.limits import SIDE


def colour(frame, x=0.5, y=0.5):
    return pytest.approx(frame.getpixel((int(frame.width * x), int(frame.height * y))), abs=25)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"])
def test_every_format_gives_the_same_frame(kind):
    [frame] = frames(saved(halves(), kind))
    assert (frame.mode, frame.size) == ("RGB", (128, 64))
    assert [colour(frame, 0.2), colour(frame, 0.8)] == [RED, BLUE]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
def test_a_photo_taken_sideways_is_turned_upright(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    [frame] = frames(saved(halves(), kind, exif=exif.tobytes()))
    assert frame.size == (64, 128)
    assert colour(frame, y=0.2) == RED


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_transparent_is_white(mode):
    [frame] = frames(saved(Image.new("RGBA", (8, 8)).convert(mode), "PNG"))
    assert colour(frame) == (255, 255, 255)


def test_sixteen_bits_and_printing_inks_keep_their_shade():
    grey = Image.fromarray(np.full((8, 8), 0x4000, np.uint16))
    assert colour(frames(saved(grey, "PNG"))[0]) == (64, 64, 64)
    assert colour(frames(saved(halves().convert("CMYK"), "JPEG"))[0], 0.2) == RED


def test_48_megapixels_are_made_small():
    [frame] = frames(saved(Image.new("RGB", (8000, 6000), RED), "JPEG"))
    assert frame.size == (SIDE, SIDE * 3 // 4)


@pytest.mark.parametrize("side", [11_000, 20_000])
def test_too_many_pixels_are_refused_without_a_warning(side, recwarn):
    with pytest.raises(TooLargeError, match="110 megapixels"):
        frames(saved(Image.new("1", (side, side)), "PNG"))
    assert not recwarn


@pytest.mark.parametrize("data", [b"hello", b"%PDF-1.7", b"%!PS-Adobe-3.0 EPSF-3.0", b"<svg/>"])
def test_what_is_no_picture_is_refused(data):
    with pytest.raises(InputError, match="neither a photo nor a video"):
        frames(data)


def test_a_photo_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        frames(saved(Image.effect_noise((200, 200), 50), "JPEG")[:3000])


@pytest.mark.parametrize(("kind", "codec"), [("mp4", "h264"), ("webm", "vp8"), ("avi", "mpeg4")])
def test_a_video_gives_a_frame_from_each_third(kind, codec):
    sampled = frames(video([RED] * 6 + [GREEN] * 6 + [BLUE] * 6, kind, codec))
    assert [colour(frame) for frame in sampled] == [RED, GREEN, BLUE]


def test_a_video_filmed_upright_is_seen_upright():
    assert frames(video([RED], rotation=90))[0].size == (32, 64)


def test_a_long_video_is_refused():
    with pytest.raises(TooLargeError, match="3 minutes"):
        frames(video([RED] * 200, rate=1))


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    (tmp_path / "private.mp4").write_bytes(video([RED] * 3))
    monkeypatch.chdir(tmp_path)
    playlist = b"ffconcat version 1.0\nfile private.mp4\n"
    with av.open(BytesIO(playlist)) as unguarded:
        assert unguarded.streams.video
    with pytest.raises(InputError, match="neither"):
        frames(playlist)


SAMPLES = [video([RED] * 4), *(saved(halves(), kind) for kind in ("JPEG", "PNG", "HEIF", "GIF"))]


@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.binary(max_size=8), st.booleans())
def test_a_damaged_file_gives_frames_or_a_clear_error(sample, share, junk, cut):
    at = int(len(sample) * share)
    try:
        sampled = frames(sample[:at] + junk + (b"" if cut else sample[at + len(junk) :]))
    except InputError as error:
        assert error.hint
    else:
        assert {frame.mode for frame in sampled} == {"RGB"}
