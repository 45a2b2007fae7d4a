"""Values worked by hand, or computed beforehand at 60 digits."""

import math

import numpy as np
import oracle
import pytest
from players import both_ways, close

import hedgelib as hl
from hedgelib import bounds

TUNED = hl.tuned_eta(T=1000, K=2)
COLUMNS = {
    "FTL": hl.FollowTheLeader(),
    1: hl.Hedge(1),
    TUNED: hl.Hedge(TUNED),
    "anytime": hl.AnytimeHedge(),
    "doubling": hl.DoublingHedge(),
    "AdaHedge": hl.AdaHedge(),
}
REGRETS = {  # in the four experiments of de Rooij et al.
    1: [499.75, 122.5869, 9.5479, 12.8867, 21.3934, 13.1703],
    2: [0.5, 75.4885, 10.2410, 13.0424, 22.1434, 13.3841],
    3: [0.5, 2.0354, 13.5047, 14.4093, 27.3500, 14.6600],
    4: [0.5, 1.2520, 11.7643, 7.1198, 33.9497, 1.4723],
}


@both_ways
@pytest.mark.parametrize("n", REGRETS)
@pytest.mark.slow
def test_the_four_experiments(play, n):
    losses = hl.nature.experiment(n)
    close([play(learner, losses).regret[-1] for learner in COLUMNS.values()], REGRETS[n], 5e-5)


def test_the_oracle_gives_the_same_values():
    losses = hl.nature.experiment(4)
    close([oracle.play(rule, losses).regret[-1] for rule in COLUMNS], REGRETS[4], 5e-5)


@both_ways
def test_large_totals_do_not_underflow(play):
    trace = play(hl.Hedge(1), [[1, 1]] * 800 + [[0, 1], [0, 0]])
    close(trace.weights[-1], [0.731059, 0.268941], 5e-7)
    close(hl.exp_weights([800, 801], 1), [0.731059, 0.268941], 5e-7)


@both_ways
def test_a_large_rate_does_not_overflow(play):
    assert play(hl.Hedge(1000), [[0, 1], [0, 0]]).weights[1].tolist() == [1, 0]
    assert hl.exp_weights([0, 1], 1000).tolist() == [1, 0]


@both_ways
def test_a_weight_that_underflowed_comes_back(play):
    trace = play(hl.Hedge(400), [[0, 1]] * 2 + [[1, 0]] * 3 + [[0, 0]])
    assert trace.weights[2, 1] == 0
    close(trace.weights[-1], [0, 1])


@both_ways
def test_the_learner_does_not_see_this_rounds_loss(play):
    close(play(hl.Hedge(math.log(3)), [[1, 0], [0, 1]]).loss.sum(), 1.25)


@both_ways
def test_the_mix_loss_counts_actions_whose_weight_underflowed(play):
    close(play(hl.AdaHedge(), [[0.5, 0.501], [0.9, 0.8], [0.2, 0.7]]).loss[2], 0.551843, 5e-7)


@both_ways
def test_adahedge_has_no_floor_on_delta_and_no_cap_on_eta(play):
    trace = play(hl.AdaHedge(), 1e-9 * np.array([[1, 0], [0, 1], [1, 0]]))
    close(trace.loss / 1e-9, [0.5, 0.8, 0.5])


@both_ways
def test_adahedge_by_hand(play):
    trace = play(hl.AdaHedge(), [[1, 0], [0, 1], [1, 0]])
    close(trace.weights[1], [0.2, 0.8])
    close(trace.Delta, [0.5, 0.6390, 0.7685], 5e-5)
    assert trace.eta[0] == math.inf
    close(trace.eta[1:], math.log(2) / trace.Delta[:-1])


@both_ways
def test_a_tie_is_not_lost_to_rounding(play):
    assert play(hl.FollowTheLeader(), [[0.1, 0.3], [0.2, 0], [0, 1]]).loss[2] == 0.5


@pytest.mark.parametrize(
    ("K", "c", "koolen", "best", "split", "at_best", "massart"),
    [
        (2, 1, 0.4055, 0.3353, 10.15, 9.83, 5.70),
        (10, 1, 0.4055, 0.3783, 25.03, 24.90, 14.28),
        (10, 10, 0.0488, 0.0483, 191.22, 191.20, 97.17),
    ],
)
def test_the_bounds_on_excess_risk(K, c, koolen, best, split, at_best, massart):
    eta = bounds.best_eta(c, K)
    close([bounds.koolen_eta(c), eta], [koolen, best], 5e-5)
    values = bounds.massart_split(c, K), bounds.massart_split(c, K, eta), bounds.massart(c, K)
    close(values, [split, at_best, massart], 5e-3)
