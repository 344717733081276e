"""A beat's last frame, for slides: as a JPEG, as a vector drawing, and as a background colour."""

import io

import cairo

from xoranim.export.stills import load_frame
from xoranim.film.paint import frame_image, paint_frame
from xoranim.store import Store

Place = tuple[str, int]
"""A shot's key, and a frame's place in it."""

WIDEST = 1920


def draw_poster(store: Store, place: Place) -> bytes:
    """A JPEG takes a fraction of the time of a PNG. With colour at full resolution, its text stays clean."""
    frame, file = load_frame(store, *place), io.BytesIO()
    frame_image(frame, min(WIDEST, frame.width)).save(file, "JPEG", quality=90, subsampling=0, optimize=True)
    return file.getvalue()


def draw_vector(store: Store, place: Place) -> bytes:
    """A PDF of one page, a point to a pixel."""
    frame, file = load_frame(store, *place), io.BytesIO()
    with cairo.PDFSurface(file, frame.width, frame.height) as surface:
        paint_frame(cairo.Context(surface), frame)
    return file.getvalue()


def background(store: Store, place: Place) -> str:
    """As ``RRGGBB``."""
    return bytes(load_frame(store, *place).background).hex().upper()
