import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from xoranim.compute.contours import level_curves, regions

XS, YS = np.linspace(-2, 2, 81), np.linspace(-1.5, 1.5, 55)
X, Y = np.meshgrid(XS, YS)


def area(polygons):
    """Signed, by the shoelace formula."""
    return sum((p[:, 0] @ np.roll(p[:, 1], -1) - p[:, 1] @ np.roll(p[:, 0], -1)) / 2 for p in polygons)


def winding(polygons, point):
    spokes = [(polygon - point) @ [1, 1j] for polygon in polygons]
    return round(sum(np.angle(np.roll(z, -1) / z).sum() for z in spokes) / (2 * np.pi))


def test_discs_have_the_area_of_their_circles():
    radii = [1.2, 0.8, 0.5]
    found = regions(-np.hypot(X, Y), XS, YS, [-radius for radius in radii])
    assert [area(disc) for disc in found] == pytest.approx([np.pi * r**2 for r in radii], rel=3e-3)


def test_a_hole_runs_clockwise():
    (ring,) = regions(-abs(np.hypot(X, Y) - 1), XS, YS, [-0.25])
    assert sorted(area([p]) for p in ring) == pytest.approx([-np.pi * 0.75**2, np.pi * 1.25**2], rel=3e-3)


def test_a_half_plane_is_cut_exactly_and_closed_along_the_rim():
    (half,) = regions(X + Y, XS, YS, [0.31])
    assert area(half) == pytest.approx(3 * (2 - 0.31))


def test_a_level_below_the_field_gives_the_rectangle_and_one_above_it_nothing():
    everything, nothing = regions(X, XS, YS, [-3, 3])
    assert {tuple(point) for point in everything[0]} == {(-2, -1.5), (2, -1.5), (2, 1.5), (-2, 1.5)}
    assert nothing == level_curves(X, XS, YS, -3) == level_curves(X, XS, YS, 3) == []


def test_a_stack_gives_each_field_its_own_level():
    right, top = regions([X, Y], XS, YS, [1.01, 1.2])
    assert (area(right), area(top)) == pytest.approx((0.99 * 3, 0.3 * 4))


def test_a_closed_curve_ends_where_it_starts():
    (circle,) = level_curves(np.hypot(X, Y), XS, YS, 1.0)
    assert (circle[0] == circle[-1]).all()
    assert np.hypot(*circle.T) == pytest.approx(1, abs=1e-3)


def test_open_curves_run_from_edge_to_edge_with_higher_values_on_the_left():
    right, left = sorted(level_curves(-abs(X), XS, YS, -0.73), key=lambda curve: -curve[0, 0])
    assert right[[0, -1]] == pytest.approx(np.array([(0.73, -1.5), (0.73, 1.5)]))
    assert left[[0, -1]] == pytest.approx(np.array([(-0.73, 1.5), (-0.73, -1.5)]))


@pytest.mark.parametrize(("level", "pieces"), [(0.4, 1), (0.6, 2)])
def test_a_saddle_is_joined_just_when_its_centre_is_inside(level, pieces):
    (found,) = regions([[0, 1], [1, 0]], [0, 1], [0, 1], [level])
    assert len(found) == pieces


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, min_side=2), elements=st.integers(0, 3)))
def test_a_region_winds_once_round_just_the_samples_above_its_level(field):
    xs, ys = np.arange(field.shape[1]), np.arange(field.shape[0])
    levels = [0.4, 1.4, 2.4]
    above, below = regions(field, xs, ys, levels), regions(-field, xs, ys, [-level for level in levels])
    for level, region, rest in zip(levels, above, below, strict=True):
        assert area(region) + area(rest) == pytest.approx(xs[-1] * ys[-1])
        for (j, i), value in np.ndenumerate(field):
            just_inside = np.clip((i, j), 1e-3, (xs[-1] - 1e-3, ys[-1] - 1e-3))
            assert winding(region, just_inside) == (value >= level)


@pytest.mark.parametrize(
    ("values", "xs", "level", "cause"),
    [
        ([[0, 1], [1, np.nan]], [0, 1], 0, "finite"),
        ([[0, 1], [1, 0]], [0, 1, 2], 0, "column for each x"),
        ([[0, 1], [1, 0]], [1, 0], 0, "rising"),
        ([[0, 1], [1, 0]], [0, 1], -np.inf, "levels"),
    ],
)
def test_bad_grids_are_refused(values, xs, level, cause):
    with pytest.raises(ValueError, match=cause):
        regions(values, xs, [0, 1], [level])
