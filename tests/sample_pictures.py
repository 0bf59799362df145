"""Small photos and videos, made in memory."""

from io import BytesIO

import av
from PIL import Image
from pillow_heif import register_heif_opener

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
register_heif_opener()


def halves():
    """Red on the left and blue on the right."""
    image = Image.new("RGB", (128, 64), RED)
    image.paste(BLUE, (64, 0, 128, 64))
    return image


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def video(colours, kind="mp4", codec="h264", rate=6, rotation=0):
    with av.open(file := BytesIO(), "w", kind) as container:
        stream = container.add_stream(codec, rate, width=64, height=32)
        if rotation:
            stream.set_display_rotation(rotation)
        for colour in colours:
            container.mux(
                stream.encode(av.VideoFrame.from_image(Image.new("RGB", (64, 32), colour)))
            )
        container.mux(stream.encode())
    return file.getvalue()
