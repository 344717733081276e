"""What Manim's camera would draw, as display-list items. The camera's internals are used here alone."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import xxhash
from manim import Camera, Mobject, MovingCamera, PMobject, ThreeDCamera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject
from numpy.typing import NDArray
from PIL import Image

from xoranim.film.display import (
    SUBPIXELS,
    Color,
    Gradient,
    Item,
    Paint,
    Pen,
    Raster,
    Shape,
    make_raster,
    make_shape,
)

Pixels = NDArray[np.uint8]

_FARTHEST = 2**30
"""Cairo's coordinates overflow past this many subpixels."""
_DRAWING = (
    "capture_",
    "display_",
    "apply_",
    "set_cairo_",
    "transform_",
    "points_to_",
    "overlay_",
    "get_cairo",
    "reset",
)


Style = tuple[Pen | None, Paint | None, Pen | None]


class _Known(NamedTuple):
    """A mobject's look and place when it was last seen, and what was made of each and of both."""

    look: object
    style: Style
    place: bytes | None
    outline: bytes
    shape: Shape | None


_UNKNOWN = _Known(None, (None, None, None), None, b"", None)


class Capture:
    """Turns mobjects into items, doing the work again only for those that have changed."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        own = [base for base in type(camera).__mro__ if base not in (Camera, MovingCamera, ThreeDCamera)]
        self._custom = any(name.startswith(_DRAWING) for base in own for name in vars(base))
        # Such a camera projects or shades, so that an unchanged mobject may yet look different.
        self._indirect = type(camera) not in (Camera, MovingCamera)
        self._shapes: dict[Mobject, _Known] = {}
        self._images: dict[Mobject, tuple[object, Raster | None]] = {}
        self._ground: tuple[object, tuple[int, int, int] | None] = (None, None)
        self._view: tuple[float, ...] = ()

    def background(self) -> tuple[int, int, int] | None:
        """The background's colour, if it has only one."""
        pixels = self.camera.background
        assert pixels is not None
        if self._ground[0] is not pixels:
            packed = np.ascontiguousarray(pixels).view(np.uint32)
            red, green, blue = pixels[0, 0, :3].tolist()
            self._ground = (pixels, (red, green, blue) if (packed == packed.flat[0]).all() else None)
        return self._ground[1]

    def items(self, mobjects: Iterable[Mobject]) -> list[tuple[Item, Mobject]] | None:
        """The visible items in drawing order, or None if only the camera itself can draw these mobjects."""
        camera = self.camera
        if self._custom or self.background() is None:
            return None
        if isinstance(camera, ThreeDCamera):
            camera.reset_rotation_matrix()
        self._look(tuple(camera.get_cairo_context(camera.pixel_array).get_matrix()))  # type: ignore[arg-type]
        shown = (
            camera.get_mobjects_to_display(mobjects)
            if self._indirect
            else _family(mobjects, camera.use_z_index)
        )
        if len(self._shapes) + 20 * len(self._images) > 20 * len(shown) + 2000:
            self._shapes, self._images = {}, {}
        found: list[tuple[Item, Mobject]] = []
        for mobject in shown:
            item: Item | None = None
            if isinstance(mobject, VMobject):
                if mobject.background_image or mobject.n_points_per_cubic_curve != 4:
                    return None
                item = self._shape(mobject)
            elif isinstance(mobject, AbstractImageMobject):
                item = self._image(mobject)
            elif isinstance(mobject, PMobject):
                return None
            if item:
                found.append((item, mobject))
        return found

    def photograph(self) -> Raster:
        """The camera's own pixels."""
        pixels = np.array(self.camera.pixel_array, dtype=np.uint8)
        pixels[..., 3] = 255
        return _raster(pixels, 0, 0)

    def _look(self, view: tuple[float, ...]) -> None:
        if view != self._view:
            self._shapes = {}
            self._view = view
            self._scale, self._shift = np.array([view[0], view[3]]), np.array(view[4:])
            self._to_fine = np.vstack([np.diag(self._scale), (0, 0)]) * SUBPIXELS
            self._fine_shift = complex(*self._shift) * SUBPIXELS

    def _shape(self, mobject: VMobject) -> Shape | None:
        if self._indirect:
            points = self.camera.transform_points_pre_display(mobject, mobject.points)
            return _visible(self._outline(points), self._style(mobject))
        fill, stroke, under = mobject.fill_rgbas, mobject.stroke_rgbas, mobject.background_stroke_rgbas
        look = (
            fill.tobytes(),
            stroke.tobytes(),
            under.tobytes(),
            mobject.stroke_width,
            mobject.background_stroke_width,
            mobject.joint_type,
            mobject.cap_style,
        )
        place = mobject.points.tobytes()
        known = self._shapes.get(mobject, _UNKNOWN)
        # A gradient depends on more than the look, so it is never taken as known.
        same_look = known.look == look and len(fill) == len(stroke) == len(under) == 1
        if same_look and known.place == place:
            return known.shape
        style = known.style if same_look else self._style(mobject)
        outline = known.outline if known.place == place else self._outline(mobject.points)
        shape = _visible(outline, style)
        self._shapes[mobject] = _Known(look, style, place, outline, shape)
        return shape

    def _style(self, mobject: VMobject) -> Style:
        fill = self._paint(self.camera.get_fill_rgbas(mobject), mobject)
        return self._pen(mobject, background=True), fill, self._pen(mobject, background=False)

    def _outline(self, points: NDArray[np.float64]) -> bytes:
        """Whole curves on Cairo's grid. Like Manim, this has nothing for points that are not all finite."""
        if len(points) < 4:
            return b""
        # A product and a complex sum are several times as fast as broadcasting over rows of two.
        fine = np.asarray(points[: len(points) // 4 * 4], dtype=float) @ self._to_fine
        pairs = fine.view(complex)
        pairs += self._fine_shift
        if not (reach := np.abs(fine).max()) <= _FARTHEST:
            if not np.isfinite(reach):
                return b""
            fine = fine.clip(-_FARTHEST, _FARTHEST)
        np.rint(fine, out=fine)
        return bytes(fine.astype(np.int32).data)

    def _pen(self, mobject: VMobject, background: bool) -> Pen | None:
        across, down = abs(self._view[0]), abs(self._view[3])
        width = round(
            float(mobject.get_stroke_width(background)) * self.camera.cairo_line_width_multiple * across, 5
        )
        paint = width and self._paint(self.camera.get_stroke_rgbas(mobject, background=background), mobject)
        if not paint:
            return None
        join, cap = LINE_JOIN_MAP[mobject.joint_type], CAP_STYLE_MAP[mobject.cap_style]
        return Pen(paint, width, round(down / across, 6), int(join), int(cap))

    def _paint(self, rgbas: Any, mobject: VMobject) -> Paint | None:
        colors = tuple(map(_color, rgbas.tolist()))
        if not any(color[3] for color in colors):
            return None
        if len(colors) == 1:
            return colors[0]
        ends = np.asarray(mobject.get_gradient_start_and_end_points())
        line = self.camera.transform_points_pre_display(mobject, ends)[:, :2] * self._scale + self._shift
        return Gradient(tuple((np.resize(line, 4).round(4) + 0.0).tolist()), colors)

    def _image(self, mobject: AbstractImageMobject) -> Item | None:
        source = np.ascontiguousarray(mobject.get_pixel_array())
        corners = self.camera.points_to_subpixel_coords(mobject, mobject.points)
        state = (
            xxhash.xxh3_128_digest(source.data),
            source.shape,
            corners.tobytes(),
            mobject.resampling_algorithm,
        )
        before, item = self._images.get(mobject, (None, None))
        if before != state:
            layer = np.zeros_like(self.camera.pixel_array)
            self.camera.display_image_mobject(mobject, layer)
            item = None
            if box := Image.fromarray(layer).getbbox():
                left, top, right, bottom = box
                item = _raster(
                    np.asarray(Image.fromarray(layer[top:bottom, left:right]).convert("RGBa")), left, top
                )
            self._images[mobject] = (state, item)
        return item


def _visible(outline: bytes, style: Style) -> Shape | None:
    return make_shape(outline, *style) if outline and any(style) else None


def _color(rgba: Sequence[float]) -> Color:
    """Cairo keeps 16 bits of each channel."""
    red, green, blue, alpha = (0.0 if not c > 0 else 1.0 if c > 1 else round(c, 6) for c in rgba)
    return (red, green, blue, alpha)


def _raster(rgba: Pixels, left: int, top: int) -> Raster:
    height, width, _ = rgba.shape
    bgra = Image.frombuffer("RGBA", (width, height), np.ascontiguousarray(rgba)).tobytes("raw", "BGRA")
    return make_raster((left, top, left + width, top + height), zlib.compress(bgra, 1))


def _family(mobjects: Iterable[Mobject], use_z_index: bool) -> list[Mobject]:
    """The camera's drawing order (each mobject at its last place), without walking any family twice."""
    order: dict[Mobject, None] = {}
    seen: set[Mobject] = set()

    def visit(mobject: Mobject) -> None:
        seen.add(mobject)
        for child in reversed(mobject.submobjects):
            if child not in seen:
                visit(child)
        if len(mobject.points):
            order[mobject] = None

    for mobject in reversed(list(mobjects)):
        if mobject not in seen:
            visit(mobject)
    shown = list(reversed(order))
    return sorted(shown, key=lambda mobject: mobject.z_index) if use_z_index else shown
