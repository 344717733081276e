from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from xoranim.compute.exact import mixture
from xoranim.compute.gates import all_gates
from xoranim.compute.hulls import along, clip, convex_hull, intersection

HALF = Fraction(1, 2)
SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2)]

# A small lattice makes repeats, collinear points and touching hulls common.
point = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
cloud = st.lists(point, min_size=1, max_size=7)


def farthest_shared(a, b, direction):
    """How far a point of both clouds' hulls can go in a direction, by linear programming; None if none."""
    a, b = np.array(a, float), np.array(b, float)
    same_point = np.hstack([a.T, -b.T])
    totals = [[1] * len(a) + [0] * len(b), [0] * len(a) + [1] * len(b)]
    result = linprog([*-(a @ direction), *[0] * len(b)], A_eq=[*same_point, *totals], b_eq=[0, 0, 1, 1])
    return -result.fun if result.success else None


@pytest.mark.parametrize("seed", range(10))
def test_hull_agrees_with_scipy(seed):
    points = np.random.default_rng(seed).normal(size=(3 + 6 * seed, 2))
    ours, theirs = convex_hull(points), ConvexHull(points)
    corners = points[theirs.vertices]
    assert np.array_equal(ours.array, np.roll(corners, -corners[:, 0].argmin(), axis=0))
    assert float(ours.area) == pytest.approx(theirs.volume)


@pytest.mark.parametrize(
    ("points", "kind", "vertices"),
    [
        ([], "empty", ()),
        ([(1, 2)] * 3, "point", ((1, 2),)),
        ([(1, 1), (3, 3), (0, 0), (2, 2), (3, 3)], "segment", ((0, 0), (3, 3))),
        ([(0, 5), (0, 1), (0, 3)], "segment", ((0, 1), (0, 5))),
        ([(1, 0), (1, 1), *SQUARE], "polygon", tuple(SQUARE)),
    ],
)
def test_degenerate_hulls(points, kind, vertices):
    hull = convex_hull(points)
    assert (hull.kind, hull.vertices, hull.array.shape) == (kind, vertices, (len(vertices), 2))


@given(cloud, point)
def test_membership_agrees_with_a_linear_program(points, probe):
    assert (probe in convex_hull(points)) == (farthest_shared(points, [probe], (0, 0)) is not None)


@given(cloud)
def test_vertices_are_the_fewest_that_hold_every_point(points):
    hull = convex_hull(points)
    assert all(p in hull for p in points)
    assert all(v in points and v not in convex_hull(set(points) - {v}) for v in hull.vertices)
    assert convex_hull(reversed(points)) == hull


@given(cloud, cloud, point)
def test_intersection_agrees_with_a_linear_program(a, b, direction):
    shared = intersection(convex_hull(a), convex_hull(b))
    assert shared == intersection(convex_hull(b), convex_hull(a))
    reach = max(shared.array @ direction, default=None)
    assert reach == pytest.approx(farthest_shared(a, b, direction), abs=1e-9)


@pytest.mark.parametrize(
    ("a", "b", "shared"),
    [
        (SQUARE, [(2, 2), (3, 2), (3, 3)], ((2, 2),)),
        (SQUARE, [(2, 1), (2, 5), (4, 1)], ((2, 1), (2, 2))),
        (SQUARE, [(1, 1)], ((1, 1),)),
        (SQUARE, [], ()),
        ([(0, 0), (2, 2)], [(1, 1), (3, 3)], ((1, 1), (2, 2))),
        ([(0, 0), (1, 1)], [(2, 2), (3, 3)], ()),
        ([(0, 0)], [(0, 1)], ()),
        (SQUARE, [(2 + Fraction(1, 10**30), 1)], ()),
    ],
)
def test_hulls_that_touch_or_just_miss(a, b, shared):
    a, b = convex_hull(a), convex_hull(b)
    assert intersection(a, b).vertices == intersection(b, a).vertices == shared


def test_only_xor_and_xnor_have_hulls_that_meet():
    shared = {g.name: intersection(convex_hull(g.zeros), convex_hull(g.ones)) for g in all_gates()}
    assert {name: hull.vertices for name, hull in shared.items() if hull} == {
        "xor": ((HALF, HALF),),
        "xnor": ((HALF, HALF),),
    }


@given(cloud, point.filter(any), st.integers(-4, 4))
def test_the_two_sides_of_a_cut_make_up_the_hull(points, normal, offset):
    hull = convex_hull(points)
    front, back = clip(hull, normal, offset), clip(hull, -np.array(normal), -offset)
    assert front.area + back.area == hull.area
    assert convex_hull(front.vertices + back.vertices) == hull
    assert all(normal[0] * x + normal[1] * y + offset >= 0 for x, y in front.vertices)


@given(point, point, st.fractions(0, 1))
def test_mixtures_lie_on_the_segment(start, end, share):
    assert along(start, end, share) in convex_hull([start, end])


def test_mixtures_lean_towards_the_heavier_point():
    assert along((0, 4), (8, 0), 0.25) == mixture([(0, 4), (8, 0)], [3, 1]) == (2, 3)


def test_numpy_integers_do_not_overflow():
    assert convex_hull(np.array(SQUARE) * 2**40).area == 2**82


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: convex_hull([(0, 0, 0)]), "2 coordinates, not 3"),
        (lambda: convex_hull([(0, 0), (1,)]), "same number of coordinates"),
        (lambda: convex_hull([(0, np.nan)]), "finite"),
        (lambda: clip(convex_hull(SQUARE), (1,), 0), "2 coordinates, not 1"),
        (lambda: along((0, 0), (1, 1), 1.5), "cannot be negative"),
        (lambda: mixture(SQUARE, [1, 1]), "4 points but 2 weights"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
