"""Picture files: knowing one by its bytes, and getting at its pixels."""

import importlib.util
import io
import re
from typing import TYPE_CHECKING

from ...language.unreadable import Unreadable
from ...support.errors import WorkbenchError

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

    from .digits import Array

MOST_PIXELS = 64_000_000
MOST_BYTES = 100 << 20
WORKING_SIDE = 2600  # more pixels tell no more
SHOWN_SIDE = 1200
SUFFIXES = frozenset(".jpg .jpeg .png .webp .heic .heif".split())

_DAMAGED = Unreadable("photo.damaged")
_SIGNATURE = re.compile(
    rb"(?P<JPEG>\xff\xd8\xff)|(?P<PNG>\x89PNG)|(?P<WEBP>RIFF....WEBP)"
    rb"|(?P<HEIF>\0...ftyp(?:he[iv][cxms]|m[is]f1))",
    re.DOTALL,
)


def picture_format(head: bytes) -> str | None:
    return match.lastgroup if (match := _SIGNATURE.match(head)) else None


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, ("cv2", "pi_heif"))):
        raise WorkbenchError(Unreadable("photo.extra"))


def pixels_of(data: bytes) -> "Array":
    """Decode a picture into rows of RGB, the way up that the file says. Raises `WorkbenchError`."""
    import numpy as np
    from PIL import Image, ImageOps

    image = _opened(data)
    if image.width * image.height > MOST_PIXELS:
        raise WorkbenchError(
            Unreadable("photo.pixels", width=image.width, height=image.height, limit=MOST_PIXELS)
        )
    try:
        shrink = max(1, max(image.size) * 1.3 // WORKING_SIDE)
        image.draft("RGB", (max(1, int(image.width // shrink)), max(1, int(image.height // shrink))))
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Exception as error:  # each decoder has its own
        raise WorkbenchError(_DAMAGED) from error
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    return _flattened(image) if image.mode == "RGBA" else np.asarray(image)


def as_jpeg(pixels: "Array") -> bytes:
    """Make a JPEG that is large enough to compare a reading with."""
    from PIL import Image

    image = Image.fromarray(pixels)
    image.thumbnail((SHOWN_SIDE, SHOWN_SIDE))
    image.save(file := io.BytesIO(), "JPEG", quality=85)
    return file.getvalue()


def _opened(data: bytes) -> "Picture":
    """Only the header is read yet. `Image.open` would warn or refuse by a limit of its own."""
    from pi_heif import HeifImageFile
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile
    from PIL.WebPImagePlugin import WebPImageFile

    readers = {"JPEG": JpegImageFile, "PNG": PngImageFile, "WEBP": WebPImageFile, "HEIF": HeifImageFile}
    if (name := picture_format(data)) is None:
        raise WorkbenchError(Unreadable("photo.format"))
    if len(data) > MOST_BYTES:
        raise WorkbenchError(Unreadable("photo.bytes", megabytes=MOST_BYTES >> 20))
    try:
        image: Picture = readers[name](io.BytesIO(data))
    except Exception as error:
        raise WorkbenchError(_DAMAGED) from error
    return image


def _flattened(image: "Picture") -> "Array":
    """What is transparent becomes white, or black if only light marks are drawn on it."""
    import numpy as np
    from PIL import Image

    pixels = np.asarray(image)
    drawn = pixels[pixels[..., 3] > 127, :3]
    is_light = 0 < len(drawn) < image.width * image.height / 4 and drawn.mean() > 170
    page = Image.new("RGBA", image.size, "black" if is_light else "white")
    return np.asarray(Image.alpha_composite(page, image).convert("RGB"))
