import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from manim import RIGHT, UP

from xoranim.lecture.theme import make_theme
from xoranim.stage import STAGE, Box, Dim, Formula, Label, NetworkDiagram, Plane, Readout, Region, Reveal, Stroke
from xoranim.stage.clipping import clip_polyline
from xoranim.stage.layout import PIXEL

THEME = make_theme("dark", {})


def shown(labels):
    return [label.note.text for label in labels if label.note]


@given(st.text('#$*_<&"\\`@[]/=-~ab', min_size=1, max_size=12))
def test_words_are_never_markup(text):
    assert len(Label(THEME, text).glyph_ends) == len(text)


def test_line_breaks_and_wrapping():
    one, two = Label(THEME, "one two"), Label(THEME, "one\ntwo")
    assert two.height > 2 * one.height and two.width < 0.6 * one.width
    long = Label(THEME, "many words " * 12, width=4, height=1.5)
    assert long.width <= 4 and long.height <= 1.5 and 28 <= long.note.size < 44


@pytest.mark.parametrize("text", ["Привет", "λόγος", "e\u0301té"])
def test_other_scripts_are_drawn(text):
    label = Label(THEME, text)
    assert len({len(glyph) for glyph in np.split(label.points, label.glyph_ends[:-1])}) > 1


def test_size_is_the_em_in_pixels():
    assert Label(THEME, "H", size=100).height / PIXEL == pytest.approx(68.3, abs=0.5)  # The font's capital height.


def test_parts_are_spaced_as_one_formula_and_keep_their_colours():
    parts = Formula(THEME, ("w_1", THEME.one), "+", "1/2")
    assert parts.width == pytest.approx(Formula(THEME, "w_1 + 1/2").width)
    assert [part.fill_color.to_hex() for part in parts] == [THEME.one, THEME.text, THEME.text]


def test_a_readout_keeps_its_place_and_scale():
    readout = Readout(THEME, "10", align="right").scale(2).sit(UP + RIGHT, "right")
    height = readout.height
    readout.set_text("1,000,010")
    assert (readout.get_right()[0], readout.baseline) == pytest.approx((1, 1))
    assert readout.set_text("10").height == pytest.approx(height)


def test_a_plane_maps_points_wherever_it_is_moved():
    plane = Plane(THEME, Box(0, 4, 0, 2), (0, 2), (0, 1))
    plane.scale(0.5, about_point=(0, 0, 0)).shift(UP)
    assert plane.at([(0, 0), (2, 1)]) == pytest.approx(np.array([(0, 1, 0), (2, 2, 0)]))
    assert sorted(plane.line_points((1, 1), -1).tolist()) == [[0, 2, 0], [1, 1, 0]]
    assert len(plane.line_points((0, 0), 1)) == len(plane.side_points((0, 0), -1)) == 0


def test_ticks_follow_the_window():
    plane = Plane(THEME, STAGE, x_ticks=4, y_ticks=4, names=None)
    plane.rescale((-1, 1), (0, 4e-8))
    assert shown(plane.x_labels) == ["−1.0", "−0.5", "0", "0.5", "1.0"]
    assert shown(plane.y_labels) == ["0", "1×10⁻⁸", "2×10⁻⁸", "3×10⁻⁸", "4×10⁻⁸"]
    assert plane.x_labels[3].get_x() == pytest.approx(plane.at((0.5, 0))[0])


@given(st.lists(st.tuples(st.integers(-6, 6), st.integers(-6, 6)), min_size=2, max_size=8))
def test_clipping_keeps_just_the_length_inside(corners):
    line, edge = np.array(corners, dtype=float), np.array([2.5, 2.5])
    middles = (np.arange(2000) + 0.5)[:, None, None] / 2000
    inside = (np.abs(line[:-1] + np.diff(line, axis=0) * middles) <= edge).all(axis=2).mean(axis=0)
    kept = sum(np.linalg.norm(np.diff(run, axis=0), axis=1).sum() for run in clip_polyline(line, -edge, edge))
    assert kept == pytest.approx(inside @ np.linalg.norm(np.diff(line, axis=0), axis=1), abs=0.1)


def test_dashes_cover_half_a_line():
    dashes = Stroke([(0, 0, 0), (4, 0, 0)], color=THEME.text, dash=0.5).points.reshape(-1, 4, 3)
    assert (dashes[:, 3, 0] - dashes[:, 0, 0]).sum() == pytest.approx(2)


def test_dimming_keeps_proportions_and_can_be_undone():
    region = Region([(0, 0, 0), (1, 0, 0), (0, 1, 0)], color=THEME.one, opacity=0.2, width=3)
    for to in (0.5, 1):
        dim = Dim(region, to=to)
        dim.begin()
        dim.finish()
        assert (region.get_fill_opacity(), region.get_stroke_opacity()) == pytest.approx((0.2 * to, to))


def test_reveal_goes_from_left_to_right_and_leaves_the_text_as_it_was():
    label = Label(THEME, "a rather long line of words")
    points, reveal = label.points.copy(), Reveal(label)
    reveal.begin()
    assert not label.family_members_with_points()
    reveal.interpolate(0.5)
    assert label.get_left()[0] == pytest.approx(points[:, 0].min()) and label.get_right()[0] < 1
    reveal.finish()
    assert np.array_equal(label.points, points) and not label.submobjects


def test_a_network_fits_its_box_and_its_edges_join_their_units():
    net = NetworkDiagram(THEME, Box(0, 4, 0, 3), [2, 16, 1])
    assert net.height <= 3 + 1e-9 and net.width <= 4 + 1e-9
    unit = net.units[1][5]
    assert np.linalg.norm(net.edge(0, 1, 5).points[-1] - unit.get_center()) == pytest.approx(unit.radius)
    assert net.light(2, [1]).units[2][0].fill_color.to_hex() == THEME.accent
