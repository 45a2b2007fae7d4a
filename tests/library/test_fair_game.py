"""A student's learner, and a student's Nature, are played as they meant."""

import math
import random
from functools import partial

import numpy as np
import pytest
from players import FIVE, both_ways, close, uniform

import hedgelib as hl

SHARED = np.random.default_rng(0)


class Tosser(hl.Learner):
    def __init__(self, coin):
        self.coins = {"deep inside": [coin]}

    def toss(self):
        return self.coins["deep inside"][0].random()

    def weights(self):
        return np.eye(2)[int(self.toss() < 0.5)]


class MadeAtTheStart(Tosser):
    def start(self, K):
        self.coins = {"deep inside": [np.random.default_rng(0)]}


class TossesOnce(Tosser):
    def start(self, K):
        self.first = super().toss()

    def toss(self):
        return self.first


TOSSERS = {
    "Generator": Tosser(np.random.default_rng(0)),
    "unseeded": Tosser(np.random.default_rng()),
    "RandomState": Tosser(np.random.RandomState(0)),
    "Random": Tosser(random.Random(0)),
    "made in start": MadeAtTheStart(None),
    "tossed in start": TossesOnce(np.random.default_rng(0)),
    "NumPy's global": type("Global", (Tosser,), {"toss": lambda self: np.random.random()})(None),
    "Python's global": type("Global", (Tosser,), {"toss": lambda self: random.random()})(None),
    "the module's": type("Shared", (Tosser,), {"toss": lambda self: SHARED.random()})(None),
}


@pytest.mark.parametrize("name", TOSSERS)
@pytest.mark.slow
def test_runs_are_independent_and_repeat_under_a_seed(name):
    simulate = partial(hl.simulate, TOSSERS[name], hl.stochastic.Bernoulli([0, 1]), 20, runs=40)
    state = random.getstate()
    regret = simulate().regret
    deviation = 10 if name == "tossed in start" else math.sqrt(20) / 2
    assert regret.stderr[-1] == pytest.approx(deviation / math.sqrt(40), rel=0.35)
    assert abs(regret.mean[-1] - 10) < 3 * regret.stderr[-1]
    assert np.array_equal(simulate().regret.mean, regret.mean)
    assert not np.array_equal(simulate(seed=1).regret.stderr, regret.stderr)
    assert random.getstate() == state


def test_a_race_has_one_random_nature():
    rng = np.random.default_rng(0)
    natures = [
        lambda t, p: rng.random(2),
        lambda t, p: np.random.default_rng().random(2),
        lambda t, p: rng.random(len(p)),
        lambda t, p: [SHARED.random() for _ in p],
        lambda t, p: [np.random.random() * p.sum().round(), random.random()],
        lambda t, p, coin=rng: coin.random(len(p)),
    ]
    for nature in natures:
        first, *others = hl.race(FIVE, nature, T=9, K=2).values()
        assert all(np.array_equal(trace.losses, first.losses) for trace in others)
        assert not np.array_equal(hl.race(FIVE, nature, T=9, K=2)["FTL"].losses, first.losses)


def test_in_a_race_an_adaptive_nature_answers_each_learner():
    for nature in hl.nature.punish_favourite, lambda t, p: [p[k] == max(p) for k in range(2)]:
        for name, trace in hl.race(FIVE, nature, T=9, K=2).items():
            close(trace.losses, hl.play(FIVE[name], nature, T=9, K=2).losses, 0)


class Anytime(hl.Learner):
    def weights(self):
        return hl.exp_weights(self.L, 2 * math.sqrt(math.log(self.K) / self.t))


class NoSuper(Anytime):
    def start(self, K):
        self.seen = []

    def update(self, loss):
        self.seen.append(loss)
        loss[:] = 0


class OwnTotals(Anytime):
    def update(self, loss):
        self.L += loss


class OwnClock(Anytime):
    def update(self, loss):
        self.t += 1


class ByName(Anytime):
    def update(self, loss):
        hl.Learner.update(self, loss)


class Heir(NoSuper):
    def update(self, loss):
        super().update(loss)


@pytest.mark.parametrize("cls", [NoSuper, OwnTotals, OwnClock, ByName, Heir])
def test_super_is_needless(cls):
    losses = uniform(30, 3)
    close(hl.play(cls(), losses).weights, hl.play(hl.AnytimeHedge(), losses).weights)


def test_a_subclass_need_not_start_its_parent():
    class Mine(hl.AdaHedge):
        def start(self, K):
            self.note = "begun"

    close(hl.play(Mine(), uniform(9, 2)).weights, hl.play(hl.AdaHedge(), uniform(9, 2)).weights)


def test_a_learner_may_skip_rounds_or_keep_books_of_its_own():
    class Choosy(hl.FollowTheLeader):
        def update(self, loss):
            if loss[1]:
                super().update(loss)

    class Independent(hl.Learner):
        def __init__(self):
            self.t, self.L = 0, [0, 0]

        def start(self, K):
            pass

        def weights(self):
            return np.eye(2)[self.t % 2]

        def update(self, loss):
            self.t += 1

    assert hl.play(Choosy(), [[1, 0], [1, 0], [0, 1], [0, 0]]).weights[:, 0].tolist() == [
        0.5
    ] * 3 + [1]
    assert hl.play(Independent(), np.ones((3, 2))).weights[:, 0].tolist() == [1, 0, 1]


def test_delta_is_recorded_only_if_it_is_the_gap():
    class Confident(hl.Hedge):
        delta = 0.05

    class Measuring(hl.Hedge):
        def update(self, loss):
            self.delta = hl.mixability_gap(self.L, loss, self.eta)
            super().update(loss)

    trace = hl.play(Confident(1), uniform(5, 2))
    assert trace.delta is None and trace.Delta is None
    assert hl.play(Measuring(math.inf), [[1, 0], [0, 1]]).delta.tolist() == [0.5, 0]


@both_ways
@pytest.mark.parametrize("kind", [np.float32, np.float16])
@pytest.mark.parametrize("scale", [1, 1e-3, 1e3])
def test_single_precision_keeps_ties(play, kind, scale):
    losses = (scale * np.array([[0.1, 0.3], [0.2, 0], [0, 1]])).astype(kind)
    close(play(hl.FollowTheLeader(), losses, bounded=False).loss[2] / scale, 0.5, 1e-3)


def test_single_precision_keeps_a_lead_and_works_for_an_adversary():
    rows = np.float32([[0.1, 0.3], [0.2, 0], [0, 1]])
    assert hl.play(hl.FollowTheLeader(), lambda t, p: rows[t - 1], T=3, K=2).loss[2] == 0.5
    rows[0, 1] = np.nextafter(rows[0, 1], np.float32(0))
    assert hl.play(hl.FollowTheLeader(), rows).loss[2] == 1


def test_mistakes_in_the_call_are_named():
    with pytest.raises(TypeError, match="a name for each learner"):
        hl.race([hl.AdaHedge()], [[0, 1]])
    with pytest.raises(ValueError, match="does not say how many rounds"):
        hl.race(FIVE, hl.nature.punish_favourite, K=2)
