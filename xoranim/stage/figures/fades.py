"""Fades in place. Manim's make three deep copies of all that they fade, which is slow for a whole figure."""

from typing import Any

from manim import Mobject, Scene, VMobject

from xoranim.stage.motion import Sweep


class Appear(Sweep):
    """Fade in, to the opacities that the mobjects have."""

    _LEVELS = (0, 1)

    def __init__(self, *mobjects: Mobject, **timing: Any) -> None:
        super().__init__(mobjects, self._fade, *self._LEVELS, **timing)
        self._family = [member for mobject in mobjects for member in mobject.get_family()]

    def begin(self) -> None:
        shapes = (shape for shape in self._family if isinstance(shape, VMobject) and shape.has_points())
        paints = (paint for s in shapes for paint in (s.fill_rgbas, s.stroke_rgbas, s.background_stroke_rgbas))
        self._full = [(paint, paint[:, 3].copy()) for paint in paints if paint[:, 3].any()]
        super().begin()

    def _fade(self, level: float) -> None:
        for paint, alphas in self._full:
            paint[:, 3] = alphas * level


class Vanish(Appear):
    """Fade out and leave the scene. The mobjects get their opacities back, ready to appear again."""

    _LEVELS = (1, 0)

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(*self._family)
        self._fade(1)
