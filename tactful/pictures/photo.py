"""A photo as a phone or an editor saves it."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from tactful.errors import InputError, TactfulError
from tactful.pictures.limits import MAX_PIXELS, SIDE, too_many_pixels

# Pillow knows many more, and hands some of them to other programs.
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def open_photo(data: bytes) -> Image.Image | None:
    """Upright, opaque and small. None if the data is in none of the formats."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            photo = Image.open(BytesIO(data), formats=FORMATS)
        if photo.width * photo.height > MAX_PIXELS:
            raise too_many_pixels(MAX_PIXELS)
        return _small(photo)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError as error:
        raise too_many_pixels(MAX_PIXELS) from error
    except TactfulError:
        raise
    except Exception as error:  # Each format's decoder has errors of its own.
        raise InputError("This photo is damaged or cut short.", "Save or copy it again.") from error


def _small(photo: Image.Image) -> Image.Image:
    photo.draft("RGB", (SIDE, SIDE))  # A JPEG is then never decoded at its full size.
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I;16"):  # Converting would clip it to white.
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    mode = "RGBA" if photo.has_transparency_data else "RGB"
    photo = photo if photo.mode == mode else photo.convert(mode)
    photo.thumbnail((SIDE, SIDE))
    page = Image.new("RGB", photo.size, "white")
    page.paste(photo, mask=photo if mode == "RGBA" else None)
    return page
