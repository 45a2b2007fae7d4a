"""The shortcuts give what the loop gives, and only the built-in learners get them."""

import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from players import FIVE, close, each, loop, subclassed, tables, uniform

import hedgelib as hl
from hedgelib import fast
from hedgelib._numbers import arrays
from hedgelib.fast import adahedge

LEARNERS = FIVE | {f"η = {eta}": hl.Hedge(eta) for eta in (0, 90, 1e9, math.inf)}
T, u = 140, uniform(140, 3)
ROUND = np.arange(T)[:, None]
HARD = {
    "uniform": u,
    "tenths": u.round(1),
    "coin flips": u.round(),
    "trap": hl.nature.ftl_trap(T, 3),
    "one runs away": 0.1 * (u < [0.05, 0.9, 0.9]),
    "a comeback": np.where(ROUND < 50, [0, 0.01, 1], [1, 1, 0]),
    "all equal": np.full((T, 3), 0.1),
    "equal, then not": np.where(ROUND < 90, 0.7, u),
    "a whisker, then wide": np.where(ROUND < 90, 1e-12 * u, u),
    "tiny ties, then large": np.where(ROUND < 90, 1e-20 * u.round(1), u),
    "ever larger": u * np.logspace(-30, 0, T)[:, None],
    "a slow tie, then nothing": np.where(ROUND < [100, 10, 20], [0.1, 1, 1], 0),
    "spikes": u**60,
    "tiny": 1e-9 * u.round(1),
    "tinier": 1e-300 * u,
    "huge": 1e300 * u.round(1),
    "signed": (u - 0.5).round(1),
    "signed, later": np.where(ROUND < 90, u, -u).round(1),
}


@cache
def by_loop(learner, name):
    return loop(learner, HARD[name], bounded=False)


def same(game, plain):
    scale = np.abs(plain.losses).max()
    close(game.weights, plain.weights, 1e-10)
    close(game.loss, plain.loss, 1e-10 * scale)
    close(game.regret, plain.regret, 1e-10 * scale)
    np.testing.assert_allclose(game.eta, plain.eta, rtol=1e-10)
    assert (game.delta is None) == (plain.delta is None)
    if plain.delta is not None:
        close(game.delta, plain.delta, 1e-10 * scale)


def one_of(batch, g):
    return fast.Game(*(None if one is None else one[:, g] for one in batch))


@each(LEARNERS)
@pytest.mark.parametrize("name", HARD)
def test_one_game(learner, name, monkeypatch):
    for block in arrays.BLOCK, 50:  # in one block, then with every carry between blocks in play
        monkeypatch.setattr(arrays, "BLOCK", block)
        same(fast.whole_game(learner, HARD[name]), by_loop(learner, name))


@each(LEARNERS)
@pytest.mark.parametrize("copies", [1, 10], ids=["along time", "along the games"])
@pytest.mark.parametrize("span", [(0, 1), (-1e300, 1e300)], ids=["bounded", "unbounded"])
def test_many_games(learner, copies, span):
    names = [name for name, x in HARD.items() if span[0] <= x.min() and x.max() <= span[1]]
    games = np.stack([HARD[name] for name in names] * copies, axis=1)
    assert (games[0].size >= arrays.WIDE) == (copies > 1)
    batch = fast.whole_game(learner, games, span)
    for g, name in enumerate(names):
        same(one_of(batch, g - len(names)), by_loop(learner, name))


@each(FIVE)
@pytest.mark.parametrize("K", [1, 2, 64, 500])
def test_every_layout_of_the_actions(learner, K):
    games = uniform(40, 2, K).round(1)
    plain = loop(learner, games[:, 1])
    same(hl.play(learner, games[:, 1]), plain)
    same(one_of(fast.whole_game(learner, games), 1), plain)


@given(st.sampled_from(list(LEARNERS.values())), tables())
def test_any_short_game(learner, losses):
    losses = losses.round(4)
    same(hl.play(learner, losses), loop(learner, losses))


@pytest.mark.parametrize(
    "losses",
    [uniform(3000, 10), hl.nature.late_bloomer(3000, 4), uniform(3000, 2) ** 400],
    ids=["uniform", "late bloomer", "spikes"],
)
def test_adahedges_long_runs(losses):
    same(hl.play(hl.AdaHedge(), losses), loop(hl.AdaHedge(), losses))


@pytest.mark.parametrize("error", [-1e9, 0.3, math.inf, math.nan])
def test_a_bad_guess_of_delta_cannot_change_the_result(error, monkeypatch):
    monkeypatch.setattr(adahedge, "_knock_on", lambda change, slope: error)
    same(hl.play(FIVE["AdaHedge"], u), by_loop(FIVE["AdaHedge"], "uniform"))


@pytest.mark.parametrize("name", HARD)
def test_a_traces_totals_are_the_learners_own(name):
    learner, L = hl.FollowTheLeader(), fast.running_totals(HARD[name])
    learner.start(3)
    for loss, row, size in zip(HARD[name], L[1:], np.abs(HARD[name]).cumsum(axis=0), strict=True):
        learner.update(loss)
        assert (np.abs(row - learner.L) <= 5e-16 * size).all()
        assert np.array_equal(row == row.min(), learner.L.min() == learner.L)


@each(FIVE)
def test_a_built_in_learner_skips_the_loop(learner, monkeypatch):
    monkeypatch.setattr(hl.game, "rounds", None)
    assert hl.play(learner, u).weights.shape == u.shape
    with pytest.raises(TypeError, match="not callable"):
        loop(learner, u)


def test_numpys_settings_are_the_callers_own_between_blocks():
    before = np.getbufsize(), np.geterr()
    after = [(np.getbufsize(), np.geterr()) for _ in fast.blocks(hl.DoublingHedge(), u)]
    assert len(after) > 1
    assert all(settings == before for settings in after)


@each(FIVE)
def test_a_subclass_never_gets_a_shortcut(learner):
    assert not fast.has_shortcut(subclassed(learner))
    stubborn = subclassed(learner)
    type(stubborn).weights = lambda self: [0, 1]
    assert hl.play(stubborn, [[0, 1]] * 5).regret[-1] == 5
    assert hl.simulate(stubborn, hl.stochastic.Bernoulli([0, 1]), 5, runs=2).regret.mean[-1] == 5


def test_nor_does_a_learner_with_a_method_replaced():
    learner = hl.Hedge(1)
    learner.weights = lambda: [0, 1]
    assert hl.play(learner, [[0, 1]] * 5).regret[-1] == 5


def test_a_rate_changed_later_is_used_and_checked():
    learner = hl.Hedge(1)
    learner.eta = 0
    close(hl.play(learner, u).weights, 1 / 3)
    learner.eta = -1
    with pytest.raises(ValueError, match="eta"):
        hl.play(learner, u)


def test_a_prior_spoilt_later_is_named():
    learner = hl.Hedge(0)
    learner.prior = np.array([1.0, 1.0, -1.0])
    with pytest.raises(ValueError, match="negative"):
        hl.play(learner, u)
