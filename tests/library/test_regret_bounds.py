"""Each bound holds for its own learner on any losses, and fails for one it does not cover."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mpmath import mp
from players import FIVE, close, each, tables, uniform

import hedgelib as hl
from hedgelib import bounds, nature, stochastic

GUARANTEES = {  # (T, K) -> the learner, and its bound after each of the rounds t
    "hedge": lambda T, K, t: (hl.Hedge(0.1), bounds.hedge(t, K, 0.1)),
    "tuned": lambda T, K, t: (hl.Hedge(hl.tuned_eta(T, K)), bounds.tuned_hedge(T, K)),
    "doubling": lambda T, K, t: (hl.DoublingHedge(), bounds.doubling(t, K)),
    "anytime": lambda T, K, t: (hl.AnytimeHedge(), bounds.anytime(t, K)),
    "adahedge": lambda T, K, t: (hl.AdaHedge(), bounds.adahedge(t, K)),
}
every_bound = pytest.mark.parametrize("name", GUARANTEES)
constants, actions = st.floats(0.1, 10), st.integers(2, 1000)


def holds(name, losses, T, K, instead=None):
    learner, bound = GUARANTEES[name](T, K, np.arange(1, T + 1))
    trace = hl.play(instead or learner, losses, T=T, K=K, bounded=False)
    return (trace.regret <= bound + 1e-12).all()


def spread(trace, centres):
    return (trace.weights * (trace.losses - np.reshape(centres, (-1, 1))) ** 2).sum(1).cumsum()


@every_bound
@given(losses=tables())
def test_on_any_losses(name, losses):
    assert holds(name, losses, *losses.shape)


@every_bound
@pytest.mark.parametrize("K", [2, 7])
def test_on_long_hard_games_and_against_adversaries(name, K):
    for table in nature.ftl_trap, nature.coin_flips, nature.late_bloomer, nature.clear_winner:
        assert holds(name, table(5000, K), 5000, K)
    for adversary in nature.punish_favourite, nature.reward_outsider:
        assert holds(name, adversary, 130, K)


@every_bound
def test_other_learners_break_it(name):
    assert not holds(name, nature.ftl_trap(1000), 1000, 2, instead=hl.FollowTheLeader())
    assert not holds(name, [[0, 1]] * 1000, 1000, 2, instead=hl.Hedge(0))


@every_bound
def test_losses_outside_the_unit_interval_break_it(name):
    assert not holds(name, 10 * nature.ftl_trap(1000), 1000, 2)


@given(tables(), st.floats(0, 50) | st.just(math.inf))
def test_hedge_at_any_rate(losses, eta):
    T, K = losses.shape
    bound = bounds.hedge(np.arange(1, T + 1), K, eta)
    assert (hl.play(hl.Hedge(eta), losses).regret <= bound + 1e-12).all()


def test_each_term_of_hedges_bound_is_needed():
    eta, T = 0.1, 1000
    losses = np.vstack([nature.ftl_trap(T - 100), [[0, 1]] * 100])  # dither, then run away
    regret = hl.play(hl.Hedge(eta), losses).regret[-1]
    assert max(math.log(2) / eta, eta * T / 8) < regret <= bounds.hedge(T, 2, eta)


@given(st.integers(1, 10**6), actions, st.floats(1e-3, 1e3))
def test_the_tuned_rate_is_the_best_for_hedges_bound(T, K, eta):
    tuned = bounds.tuned_hedge(T, K)
    assert bounds.hedge(T, K, hl.tuned_eta(T, K)) == pytest.approx(tuned, rel=1e-14)
    assert bounds.hedge(T, K, eta) >= tuned * (1 - 1e-14)


@given(tables(), st.floats(0, 1))
def test_the_second_order_bound_for_any_centres(losses, centre):
    trace, K = hl.play(hl.AdaHedge(), losses), losses.shape[1]
    assert (trace.regret <= 2 * trace.Delta + 1e-12).all()
    for centres in centre, trace.loss, losses[:, 0]:
        assert (2 * trace.Delta <= bounds.second_order(spread(trace, centres), K)).all()


def test_the_second_order_bound_on_a_long_game_where_ftl_breaks_it():
    for name, expected in ("AdaHedge", True), ("FTL", False):
        trace = hl.play(FIVE[name], nature.ftl_trap(5000))
        assert (trace.regret <= bounds.second_order(spread(trace, trace.loss), 2)).all() == expected


@each(FIVE)
@pytest.mark.slow
def test_no_learner_beats_the_lower_bounds(learner):
    T = 4
    games = (np.arange(4**T)[:, None] >> np.arange(2 * T) & 1).reshape(-1, T, 2)
    regrets = [hl.play(learner, losses).regret[-1] for losses in games]
    close(np.mean(regrets), bounds.coin_flip(T, 2))
    assert max(regrets) >= bounds.minimax(T)


@pytest.mark.parametrize("x", [1e-300, 1e-9, 0.00999, 0.01, 0.5, 1, 30, 700])
def test_g_keeps_its_digits(x):
    with mp.workdps(700):
        exact = (mp.exp(x) - x - 1) / x
    assert bounds.g(x) == pytest.approx(float(exact), rel=1e-13, abs=0)


@given(st.floats(1e-4, 100))
def test_g_increases_and_is_squeezed(x):
    assert x / 2 < bounds.g(x) < bounds.g(1.001 * x)
    assert (1 - x / 3) * bounds.g(x) <= x / 2


@given(constants, actions, st.floats(0, 5))
def test_the_best_eta_is_the_best_and_the_shorter_proof_better_still(c, K, eta):
    best = bounds.massart_split(c, K, bounds.best_eta(c, K))
    assert bounds.massart(c, K) < best <= bounds.massart_split(c, K, eta) * (1 + 1e-12)
    assert bounds.massart_split(c, K, 1 / c) == math.inf
    if c >= 1:
        assert best <= bounds.massart_split(c, K) < 1.035 * best


def test_koolens_bound_for_large_c():
    A = math.log(10)
    close(bounds.massart_split(1000, 10), 8 * 1000 * A + 4 * A / 3 + 4, 0.01)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(2, 5), constants, st.floats(0.02, 1))
@pytest.mark.slow
def test_adahedge_has_constant_regret_under_the_massart_condition(seed, K, c, q):
    means = uniform(K, seed=seed)
    for distribution in stochastic.Massart(c, K, q), stochastic.Bernoulli(means, shared=q):
        result = hl.simulate(hl.AdaHedge(), distribution, T=1000, runs=20, seed=seed)
        assert (result.excess_loss.mean <= result.regret.mean + 1e-9).all()
        assert result.regret.mean.max() <= bounds.massart(distribution.c, K)


def test_the_constant_bounds_fail_for_tuned_hedge_and_without_the_condition():
    T, loosest = 10_000, bounds.massart_split(1, 2)
    tuned = hl.simulate(hl.Hedge(hl.tuned_eta(T, 2)), stochastic.Massart(1, 2), T, runs=20)
    level = hl.simulate(hl.AdaHedge(), stochastic.Bernoulli([0.5, 0.5]), T, runs=40)
    assert min(tuned.regret.mean[-1], level.regret.mean[-1]) > loosest > bounds.massart(1, 2)
