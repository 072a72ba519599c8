"""The multi-tile metric, and weights."""

import pickle

import numpy
import pytest
import tilehop

ROW = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"


@pytest.mark.parametrize(
    ("options", "cost"),
    [({}, 3), ({"metric": "multi"}, 1), ({"weights": "heavy"}, 42), ({"weights": {13: 5, "15": 7}}, 13)],
)
def test_every_function_speaks_of_the_cost(options, cost):
    result = tilehop.solve(ROW, count=True, **options)
    assert (result.status, result.cost, result.lower_bound, result.length) == ("optimal", cost, cost, 3)
    assert result.solutions == "1"
    assert pickle.loads(pickle.dumps(result))._repr_svg_() == result._repr_svg_()
    assert [one.cost for one in tilehop.solve_many([ROW], **options)] == [cost]
    assert [one.cost for one in tilehop.solve_all(ROW, **options)] == [cost]
    assert tilehop.check(ROW, moves=result.moves, **options).cost == cost
    review = tilehop.review(ROW, moves="L3", **options)
    assert (review.cost, review.shortest, review.wasted) == (cost, cost, [])
    board = numpy.array([[*range(1, 13), 0, 13, 14, 15]])
    assert tilehop.distances(board, **options).tolist() == [cost]


def test_a_slide_is_one_move():
    hint = tilehop.hint(ROW, metric="multi")
    assert (hint.letters, hint.next[0].move, hint.next[0].moves) == ("L3", [15, 12], hint.moves)
    assert "Move 1: 15 left, 3 tokens" in hint._repr_svg_()
    assert len(tilehop.census(size="3x3", metric="multi").counts) == 25
    (start,) = tilehop.scramble(size="3x3", distance=24, metric="multi")
    assert tilehop.solve(start, metric="multi").cost == 24


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "many"}, "neither single nor multi"),
        ({"weights": {1: 0}}, "must be positive"),
        ({"weights": {1: 2.5}}, "positive whole number"),
        ({"weights": {16: 2}}, "which the puzzle lacks"),
        ({"weights": [1, 2]}, "a mapping from tokens to weights"),
        ({"weights": "heavy", "metric": "multi"}, "cannot be used together"),
    ],
)
def test_bad_costs_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        tilehop.solve(ROW, **options)


def test_a_cost_that_overflows_an_array_is_refused():
    board = numpy.array([[*range(1, 13), 0, 13, 14, 15]])
    with pytest.raises(ValueError, match="overflows"):
        tilehop.distances(board, weights=dict.fromkeys(range(1, 16), 10**9))
