"""Import and validation of a lesson's images."""

import io
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.lessons.media import Media
from glasshead.storage.file_io import check_file

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 80
_MAX_SIDE_PIXELS = 800
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def check_image(image: Media) -> None:
    """Decode `image`, and raise GlassheadError if it is corrupt or exceeds `MAX_MEGAPIXELS`."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(image.read()), formats=_FORMATS) as source:
            if source.width * source.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            source.load()
    except OSError, ValueError, SyntaxError, Image.DecompressionBombError:
        raise GlassheadError(
            f"The picture “{image.name}” is corrupt, or larger than {MAX_MEGAPIXELS} megapixels."
        ) from None


def load_image(path: Path | str) -> Media:
    """Return the image at `path` as PNG or JPEG: EXIF-rotated, at most 800 pixels a side, and without metadata."""
    from PIL import Image, ImageOps

    path = Path(path)
    check_file(path, max_megabytes=MAX_MEGABYTES)
    size_error = GlassheadError(f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with Image.open(path, formats=_FORMATS) as source:
            if source.width * source.height > MAX_MEGAPIXELS * 1e6:
                raise size_error
            source.thumbnail((_MAX_SIDE_PIXELS, _MAX_SIDE_PIXELS))
            has_alpha = source.has_transparency_data
            image = ImageOps.exif_transpose(source).convert("RGBA" if has_alpha else "RGB")
    except Image.DecompressionBombError:
        raise size_error from None
    except OSError, ValueError, SyntaxError:
        raise GlassheadError(f"{path} is corrupt, or is not a PNG, JPEG, WebP, GIF or BMP picture.") from None
    image.info.clear()
    encoded = io.BytesIO()
    image.save(encoded, "PNG" if has_alpha else "JPEG", quality=88)
    return Media.from_bytes(encoded.getvalue(), ".png" if has_alpha else ".jpg")
