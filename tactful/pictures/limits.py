"""How large a photo or a video may be."""

from tactful.errors import TooLargeError

MAX_BYTES = 100_000_000
MAX_PIXELS = 110_000_000
MAX_VIDEO_PIXELS = 36_000_000
MAX_SECONDS = 180
# A frame's longer side, as the vision model gets it.
SIDE = 1024


def too_many_pixels(most: int) -> TooLargeError:
    return TooLargeError(f"The picture is over {most // 10**6} megapixels.", "Save a smaller copy.")
