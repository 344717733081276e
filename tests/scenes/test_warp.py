import numpy as np
import pytest
from scipy.special import expit

from tests.drawn import play
from xoranim.compute.hulls import convex_hull, intersection

ROWS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
LINEAR = ROWS @ np.array([[2, 1], [-1, -2]]).T
SHIFTED = LINEAR + np.array([-0.5, 2.5])


@pytest.fixture(scope="module")
def warp():
    return play("warp")


def read_off(still, points, side=-1):
    """Screen points in coordinates, going by the tick labels of the left (−1) or the right (1) plane."""
    ticks = [
        (float(text.text.replace("−", "-")), text.center)
        for text in still.texts
        if text.text.lstrip("−").replace(".", "").isdigit() and text.center[0] * side > 0
    ]
    floor, wall = min(at[1] for _, at in ticks), min(at[0] for _, at in ticks)
    across = [(at[0], value) for value, at in ticks if at[1] < floor + 0.1]
    up = [(at[1], value) for value, at in ticks if at[0] < wall + 0.25]
    scales = [np.polyfit(*zip(*axis, strict=True), 1) for axis in (across, up)]
    return np.array([[np.polyval(scale, x) for scale, x in zip(scales, p, strict=True)] for p in points])


def classes(still, side=-1):
    markers = [marker for marker in still.markers if marker.center[0] * side > 0]
    return [np.array([marker.center for marker in markers if marker.text == label]) for label in "01"]


def shapes(still, color):
    return [shape for shape in still.shapes if shape.color == color and shape.opacity > 0.9]


def assert_rows_at(still, expected, side=-1):
    for drawn, rows in zip(classes(still, side), ([0, 3], [1, 2]), strict=True):
        found = read_off(still, drawn, side)
        gaps = np.linalg.norm(found[:, None] - np.asarray(expected)[rows], axis=-1)
        assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.02


def test_the_step_networks_hidden_points(warp):
    assert warp.facts.hidden_points == [(0, 1), (1, 1), (1, 1), (1, 0)]


@pytest.mark.parametrize(
    ("beat", "expected"),
    [("units", ROWS), ("linear", LINEAR), ("shift", SHIFTED), ("squash", expit(3 * SHIFTED)), ("backwards", ROWS)],
)
def test_the_ticks_say_where_each_move_leaves_the_points(warp, beat, expected):
    assert_rows_at(warp[beat].end, expected)


def test_without_the_tilt_the_ones_merge_and_steps_send_all_to_corners(warp):
    sums = ROWS.sum(axis=1)
    assert_rows_at(warp["flatten"].end, expit(3 * np.column_stack([sums - 0.5, 1.5 - sums])), side=1)
    assert_rows_at(warp["sharpen"].end, warp.facts.hidden_points, side=1)
    assert {"∞", "from (0, 1), (1, 0)"} <= set(warp["sharpen"].end.words)


def test_the_hulls_stay_straight_and_are_dotted_just_while_they_cross(warp):
    theme, crossed = warp.scene.theme, []
    for still in (*warp["shift"].frames, *warp["squash"].frames):
        points = classes(still)
        for label in (0, 1):
            (hull,) = (shape for shape in shapes(still, theme.of(label)))
            np.testing.assert_allclose(hull.points[[0, -1]], points[label], atol=0.01)
            assert len(hull.points) == 4
        shared = intersection(*map(convex_hull, points))
        dots = [marker for marker in still.markers if marker.color == theme.accent]
        assert len(dots) == bool(shared)
        if shared:
            np.testing.assert_allclose(dots[0].center, shared.array[0], atol=0.02)
        crossed.append(bool(shared))
    assert crossed == sorted(crossed, reverse=True)
    assert crossed[len(warp["shift"].frames)] and not crossed[-1]


def test_the_output_line_and_its_pull_back_are_the_same_boundary(warp):
    accent = warp.scene.theme.accent
    (line,) = (shape for shape in shapes(warp["output"].end, accent) if shape.center[0] < 0)
    np.testing.assert_allclose(read_off(warp["output"].end, line.points).sum(axis=1), 1.5, atol=0.01)
    (curve,) = (shape for shape in shapes(warp["backwards"].end, accent) if shape.center[0] < 0)
    x1, x2 = read_off(warp["backwards"].end, curve.points).T
    np.testing.assert_allclose(expit(3 * (2 * x1 + x2 - 0.5)) + expit(3 * (2.5 - x1 - 2 * x2)), 1.5, atol=0.02)


def test_the_step_networks_boundary_is_a_band(warp):
    end = warp["sharpen"].end
    (edges,) = (shape for shape in shapes(end, warp.scene.theme.accent) if shape.center[0] < 0)
    assert set(read_off(end, edges.points).sum(axis=1).round(1)) == {0.5, 1.5}


@pytest.mark.parametrize("beat", ["backwards", "flatten", "sharpen"])
def test_each_point_lies_on_its_own_tint(warp, beat):
    end = warp[beat].end
    for label, points in enumerate(classes(end)):
        for point in points:
            red, _, blue = bytes.fromhex(end.pixel(point + np.array([0.23, -0.12]))[1:])
            assert (red > blue) == label
