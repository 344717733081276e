"""The faults of one frame."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cairo
import numpy as np

from xoranim.film.display import Frame, Shape
from xoranim.film.paint import paint_frame
from xoranim.lecture.theme import contrast
from xoranim.legibility.sights import Sight
from xoranim.stage.text import SMALLEST

MARGIN = 0.05
CAPTIONS = 0.15
"""The share of the frame's height, from the bottom, that two lines of captions cover."""
TEXT_CONTRAST, SHAPE_CONTRAST = 4.5, 3.0

_SLACK = 1.5
"""Pixels by which boxes may meet unremarked: they are a little larger than the ink."""
_THIN = 5
"""A line under this many pixels wide is texture, like a grid."""
_FAINT = 0.05
_SAMPLES = 5


class Fault(NamedTuple):
    """``subject`` is the same from frame to frame while the fault lasts."""

    kind: str
    subject: object
    message: str


def faults(frame: Frame, sights: list[Sight], captioned: bool) -> Iterator[Fault]:
    visible = [sight for sight in sights if sight.color[3] > _FAINT]
    legible = [sight for sight in visible if sight.note]
    for first, second in combinations(legible, 2):
        if _collide(first, second):
            yield Fault("overlap", (first.group, second.group), f"{second.name} lies over {first.name}")
    for sight in legible:
        if where := _strays(sight, 1080 * frame.width / frame.height, captioned):
            yield Fault("margin", sight.group, f"{sight.name} is {where}")
        if sight.note and sight.note.spills:
            yield Fault("size", sight.group, f"{sight.name} does not fit its place at {SMALLEST} px; shorten it")
        if sight.kind == "text" and not sight.dimmed and sight.size < SMALLEST - 0.25:
            yield Fault(
                "size", sight.group, f"{sight.name} is {sight.size:.0f} px high at 1080p; the least is {SMALLEST}"
            )
    for sight in visible:
        if not sight.dimmed and (sight.note or _is_line(sight, frame)):
            ratio, least = (_contrast(sight, frame, sights), TEXT_CONTRAST if sight.kind == "text" else SHAPE_CONTRAST)
            if ratio < least:
                yield Fault(
                    "contrast", sight.group, f"{sight.name} has a contrast of {ratio:.2f}:1; the least is {least:g}:1"
                )


def _meet(first: tuple[float, ...], second: tuple[float, ...]) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def _collide(first: Sight, second: Sight) -> bool:
    if not _meet(first.box, second.box) or "text" not in (first.kind, second.kind) or first.group == second.group:
        return False
    if first.shape.points == second.shape.points or any(
        "overlap_intended" in s.owner.__dict__ for s in (first, second)
    ):
        return False
    a, b = first.glyph_boxes[:, None], second.glyph_boxes[None]
    shared = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    return bool((shared > _SLACK).all(axis=-1).any())


def _strays(sight: Sight, width: float, captioned: bool) -> str:
    left, top, right, bottom = sight.box
    if min(left, width - right) < MARGIN * width - _SLACK or min(top, 1080 - bottom) < MARGIN * 1080 - _SLACK:
        return f"outside the {MARGIN:.0%} margin"
    return "where captions go" if captioned and 1080 - bottom < CAPTIONS * 1080 - _SLACK else ""


def _is_line(sight: Sight, frame: Frame) -> bool:
    """A wide, opaque stroke. One in the background's colour is a halo, meant not to be seen."""
    shape, (*color, opacity) = sight.shape, sight.color
    halo = tuple(round(255 * channel) for channel in color) == frame.background
    return bool(shape.over and not shape.fill and shape.over.width * sight.scale >= _THIN and opacity == 1 and not halo)


def _contrast(sight: Sight, frame: Frame, sights: list[Sight]) -> float:
    """Against the median of what lies beneath it; a line or a rimmed marker, against the background."""
    ground = np.array(frame.background) / 255
    below = [
        other.shape._replace(under=None, over=None)
        for other in sights
        if other.index < sight.index and other.shape.fill and not other.note and _meet(other.box, sight.box)
    ]
    pictures = [item for item in frame.items[: sight.index] if not isinstance(item, Shape)]
    if sight.note and not (sight.kind == "marker" and sight.shape.under) and (below or pictures):
        left, top, right, bottom = (edge / sight.scale for edge in sight.box)
        surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, _SAMPLES, _SAMPLES)
        context = cairo.Context(surface)
        context.scale(_SAMPLES / max(right - left, 1), _SAMPLES / max(bottom - top, 1))
        context.translate(-left, -top)
        paint_frame(context, frame._replace(items=(*pictures, *below)))
        ground = np.median(np.frombuffer(surface.get_data(), np.uint8).reshape(-1, 4)[:, 2::-1], axis=0) / 255
    *color, opacity = sight.color
    return contrast(tuple(ground + (np.array(color) - ground) * opacity), tuple(ground))
