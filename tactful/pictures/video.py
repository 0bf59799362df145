"""A few evenly spaced frames of a short video."""

from collections.abc import Iterator
from io import BytesIO

import av
from av.container import InputContainer
from PIL.Image import Image

from tactful.errors import InputError, TooLargeError
from tactful.pictures.limits import MAX_SECONDS, MAX_VIDEO_PIXELS, SIDE, too_many_pixels

FRAMES = 3
# FFmpeg would also open playlists, which name other files and addresses.
_OPTIONS = {"format_whitelist": "mov,matroska,avi", "protocol_whitelist": "none"}


def open_video(data: bytes) -> list[Image]:
    """Empty if the data is not a video."""
    try:
        container = av.open(BytesIO(data), "r", container_options=_OPTIONS)
    except (av.FFmpegError, OSError):
        return []
    with container:
        if not container.streams.video:
            return []
        try:
            sampled = list(_sample(container))
        except (av.FFmpegError, OSError):
            sampled = []
    if not sampled:
        raise InputError("This video is damaged or cut short.", "Save or copy it again.")
    return sampled


def _sample(container: InputContainer) -> Iterator[Image]:
    stream = container.streams.video[0]
    decoder = stream.codec_context
    if not decoder or not stream.time_base:
        return
    if decoder.width * decoder.height > MAX_VIDEO_PIXELS:
        raise too_many_pixels(MAX_VIDEO_PIXELS)
    decoder.thread_type = "AUTO"
    decoder.options = {"max_pixels": str(MAX_VIDEO_PIXELS)}
    # Not the stated duration: a browser's recording has none, and sound may outlast the picture.
    times = sorted(packet.pts for packet in container.demux(stream) if packet.pts is not None)
    if times and (times[-1] - times[0]) * stream.time_base > MAX_SECONDS:
        raise TooLargeError(f"The video is over {MAX_SECONDS // 60} minutes long.", "Trim it.")
    places = {(2 * part + 1) * len(times) // (2 * FRAMES) for part in range(FRAMES) if times}
    for time in (times[place] for place in sorted(places)):
        container.seek(time, stream=stream)
        if frame := next((f for f in container.decode(stream) if (f.pts or 0) >= time), None):
            image = frame.to_image()
            image.thumbnail((SIDE, SIDE))
            yield image.rotate(frame.rotation, expand=True)
