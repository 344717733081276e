"""Ordinary Manim scenes, which know nothing of xoranim."""

import manim as m
import numpy as np


class Plain(m.Scene):
    """A short calculus explainer, with motion and waits."""

    def construct(self) -> None:
        title = m.Text("The slope of a curve").to_edge(m.UP)
        axes = m.Axes((-3, 3, 1), (-2, 2, 1), x_length=10, y_length=5).shift(m.DOWN * 0.5)
        curve = axes.plot(np.sin, color=m.BLUE)
        formula = m.MathTypst("(dif) / (dif x) sin x = cos x").to_corner(m.DR)
        self.play(m.Write(title))
        self.wait(1)
        self.play(m.Create(axes), run_time=2)
        self.play(m.Create(curve), run_time=2)
        self.wait(2)

        x = m.ValueTracker(-2.5)
        dot = m.always_redraw(lambda: m.Dot(axes.i2gp(x.get_value(), curve), color=m.YELLOW))
        tangent = m.always_redraw(lambda: m.TangentLine(curve, (x.get_value() + 3) / 6, length=3, color=m.YELLOW))
        self.play(m.FadeIn(dot), m.Create(tangent))
        self.play(x.animate.set_value(2.5), run_time=5)
        self.wait(2)
        self.play(m.TransformFromCopy(curve, axes.plot(np.cos, color=m.RED)), run_time=2)
        self.play(m.Write(formula))
        self.wait(3)
        self.play(m.FadeIn(axes.get_area(curve, (0, 2), color=m.GREEN, opacity=0.4)))
        self.play(m.Indicate(formula))
        self.wait(3)
        self.play(*map(m.FadeOut, self.mobjects))


class Restless(m.Scene):
    """The whole frame moves all the time."""

    def construct(self) -> None:
        plane = m.NumberPlane((-12, 12, 1), (-12, 12, 1))
        colors = m.color_gradient([m.BLUE, m.RED, m.YELLOW], 24)
        discs = [m.Circle(0.6, color, fill_opacity=0.5) for color in colors]
        world = m.VGroup(plane, m.VGroup(*discs).arrange_in_grid(4, 6, buff=1))
        self.play(m.Rotate(world, m.PI), run_time=20, rate_func=m.linear)


class Short(m.Scene):
    """For scale: a few seconds of motion and waits, repeated with no two frames alike."""

    rounds = 3

    def construct(self) -> None:
        star = m.Star(9, outer_radius=3, fill_opacity=0.5)
        for _ in range(self.rounds):
            self.play(m.Rotate(star, 1), run_time=3)
            self.wait(1)


class Long(Short):
    rounds = 30
