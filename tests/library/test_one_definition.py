"""A change to a learner's class, by a patch or in its file, is what gets played."""

import inspect
import math

import numpy as np
import pytest
from players import FIVE, close, each, loop, subclassed, uniform

import hedgelib as hl
from hedgelib import demos, learners, weights

LAW = hl.stochastic.Bernoulli([0.3, 0.5, 0.6])


def first_action(self):
    return np.eye(self.K)[0]


@each(FIVE)
@pytest.mark.parametrize("T", [1, 5, 1200])
def test_patched_weights_show_in_every_kind_of_game(learner, T, monkeypatch):
    monkeypatch.setattr(type(learner), "weights", first_action)
    assert (hl.play(learner, uniform(T, 3)).weights == [1, 0, 0]).all()
    assert (hl.race({"it": learner}, uniform(T, 3))["it"].weights == [1, 0, 0]).all()
    assert (hl.simulate(learner, LAW, T, runs=2).excess_risk.mean == 0).all()


@each(FIVE)
@pytest.mark.slow
def test_a_patch_shows_in_a_simulated_demo(learner, monkeypatch):
    before = next(demos.get("who-flattens").frames(T=100, K=2)).sentence
    monkeypatch.setattr(type(learner), "weights", first_action)
    assert next(demos.get("who-flattens").frames(T=100, K=2)).sentence != before


def test_a_patch_shows_in_a_demo(monkeypatch):
    before = demos.get("race").picture(T=100).sentence
    monkeypatch.setattr(hl.Hedge, "weights", first_action)
    assert demos.get("race").picture(T=100).sentence != before


def test_a_figure_remembers_a_game_only_until_a_patch(monkeypatch):
    game = demos.remembered(lambda T: hl.play(hl.FixedShare(1, 0.1), uniform(T, 3)))
    assert game(5) is game(5)
    monkeypatch.setattr(hl.FixedShare, "weights", first_action)
    assert (game(5).weights == [1, 0, 0]).all()


def test_a_patch_that_bites_in_one_late_round_shows(monkeypatch):
    own = hl.Hedge.weights
    monkeypatch.setattr(hl.Hedge, "weights", lambda s: first_action(s) if s.t == 777 else own(s))
    assert (hl.play(hl.Hedge(0), uniform(2000, 2)).weights[:, 0] == 1).nonzero()[0] == [776]


def edit(monkeypatch, cls, old, new):
    """Run the class's source with one line changed, as if its file had been edited."""
    source = inspect.getsource(cls)
    assert old in source
    namespace = dict(vars(learners))
    exec(source.replace(old, new), namespace)
    for name, member in vars(namespace[cls.__name__]).items():
        if inspect.isfunction(member) or isinstance(member, property):
            for cell in getattr(member, "__closure__", None) or ():
                cell.cell_contents = cls  # for super()
            monkeypatch.setattr(cls, name, member)


RULE = "exp_weights(self.L, self.eta)"
EDITS = [  # the learner, the class edited, and the edit
    ("Hedge", hl.Hedge, RULE, "exp_weights(-self.L, self.eta)"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L / self.t**0.5, self.eta)"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L[::-1], self.eta)"),
    ("Hedge", hl.Hedge, RULE, "(1 + self.L) / (1 + self.L).sum()"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L, 0 if self.t == 77 else 1)"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L, float(self.L.max() % 9 < 8))"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L, self.eta / math.sqrt(self.t))"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L, self.eta / self.t**0.5)"),
    ("AdaHedge", hl.AdaHedge, "loss, self.eta)", "loss, self.eta) + 0.01"),
    ("Hedge", hl.Hedge, "return exp_", "self.eta *= 0.99; return exp_"),
    ("doubling", hl.Hedge, "return exp_", "self.eta *= 0.9; return exp_"),
    ("AdaHedge", hl.AdaHedge, "return exp_", "self.Delta *= 0.9; return exp_"),
    ("doubling", hl.Hedge, RULE, "exp_weights(self.L, 2 * self.eta)"),
    ("doubling", hl.DoublingHedge, "bit_count() == 1", "bit_count() == 2"),
    ("doubling", hl.DoublingHedge, "self._hedge.update(loss)", "pass"),
    ("anytime", hl.AnytimeHedge, "return 2 *", "return 3 *"),
    ("AdaHedge", hl.AdaHedge, "math.log(self.K)", "2 * math.log(self.K)"),
    ("AdaHedge", hl.AdaHedge, "self.Delta = 0.0", "self.Delta = 1.0"),
    ("AdaHedge", hl.AdaHedge, "+= self.delta", "+= 2 * self.delta"),
    ("AdaHedge", hl.AdaHedge, "update(loss)", "update(loss / 2)"),
    ("doubling", hl.DoublingHedge, "self.t.bit_count() == 1", "self._hedge.L.min() > 10"),
    ("doubling", hl.DoublingHedge, "tuned_eta(self.t,", "tuned_eta(int(self.L.min()) + 1,"),
    ("Hedge", hl.Learner, "np.zeros(K)", "np.log(np.arange(1, K + 1))"),
    ("Hedge", hl.Learner, "self.t += 1", "self.t += 1; self.L = self.L * (self.t % 150 > 0)"),
    ("Hedge", hl.Hedge, RULE, "exp_weights(self.L, self.eta if self.L.sum() > 10 else 0)"),
    ("FTL", hl.FollowTheLeader, "== self.L", "+ 1 >= self.L"),
    ("FTL", hl.Learner, "add(self.L, loss)", "add(0.9 * self.L, loss)"),
    ("anytime", hl.Learner, "self.t += 1", "self.t += 2"),
]


@pytest.mark.parametrize(("name", "cls", "old", "new"), EDITS, ids=[e[3] for e in EDITS])
def test_an_edit_is_played_as_the_loop_plays_it(name, cls, old, new, monkeypatch):
    learner, losses = FIVE[name], uniform(200, 3)
    before = hl.play(learner, losses)
    edit(monkeypatch, cls, old, new)
    after = hl.play(learner, losses)
    assert np.abs(after.weights - before.weights).max() > 1e-3
    for name, series in vars(loop(learner, losses)).items():
        np.testing.assert_array_equal(getattr(after, name), series)
    games = [loop(learner, LAW.sample(90, np.random.default_rng([0, run]))) for run in range(3)]
    close(hl.simulate(learner, LAW, 90, 3).regret.mean, np.mean([g.regret for g in games], 0), 1e-9)


@pytest.mark.parametrize(("name", "cls", "old", "new"), EDITS, ids=[e[3] for e in EDITS])
def test_an_edit_combines_forecasts_as_the_loop_does(name, cls, old, new, monkeypatch):
    edit(monkeypatch, cls, old, new)
    forecasts, outcomes = uniform(400, 3), uniform(400, 1, seed=1)[:, 0]
    forecasts[::7, 0] = math.nan  # so that the losses depend on the weights
    outcomes[::11] = math.nan  # the learner does not see these rounds
    quick = hl.aggregate(FIVE[name], forecasts, outcomes)
    close(quick.weights, hl.aggregate(subclassed(FIVE[name]), forecasts, outcomes).weights, 1e-9)


@pytest.mark.parametrize("T", [5, 17, 400])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.delta = mix", "self.delta = self.delta / 2 + mix"),
        ("return exp_weights(self.L, self.eta", "return exp_weights(self.L, self.eta + self.delta"),
    ],
    ids=["in update", "in weights"],
)
def test_an_edit_may_use_the_last_rounds_gap(old, new, T, monkeypatch):
    monkeypatch.setattr(hl.AdaHedge, "delta", 0.0, raising=False)
    edit(monkeypatch, hl.AdaHedge, old, new)
    learner, x = hl.AdaHedge(), uniform(T, 3)
    close(hl.play(learner, x).weights, loop(learner, x).weights, 1e-10)
    quick, plain = (
        hl.aggregate(one, x[:, 1:], x[:, 0], against="blend")
        for one in (learner, subclassed(learner))
    )
    close(quick.weights, plain.weights, 1e-9)


def test_an_edit_may_change_an_array_in_place(monkeypatch):
    edit(monkeypatch, hl.Learner, "self.t += 1", "self.t += 1; self.prior **= 0.99")
    learner = hl.Hedge(0, prior=[0.8, 0.2])
    odds = 4 ** (0.99 ** np.arange(200))
    close(hl.play(learner, uniform(200, 2)).weights[:, 0], odds / (1 + odds))


def test_a_formula_written_for_one_round_can_replace_the_librarys(monkeypatch):
    def squares(L, eta):
        w = 1 / (1 + L - L.min()) ** 2
        return w / w.sum()

    monkeypatch.setattr(learners, "exp_weights", squares)
    close(hl.play(hl.Hedge(1), [[1, 0]] * 99).weights[:, 0], 1 / (1 + np.arange(1, 100) ** 2))


@pytest.mark.parametrize("formula", [hl.mix_loss, hl.mixability_gap])
def test_a_formula_gives_rows_what_it_gives_each(formula):
    L, loss, eta = (
        9 * uniform(6, 3),
        uniform(6, 3, seed=1),
        np.array([0, 1e-9, 1, 50, 1e6, math.inf]),
    )
    close(formula(L, loss, eta), [formula(*row) for row in zip(L, loss, eta, strict=True)])
    close(weights.potential(L, eta), [weights.potential(*row) for row in zip(L, eta, strict=True)])
    close(hl.exp_weights(L, eta), [hl.exp_weights(*row) for row in zip(L, eta, strict=True)])


@pytest.mark.parametrize("play", [hl.play, loop])
def test_regret_has_one_definition(play, monkeypatch):
    monkeypatch.setattr(hl.trace, "regret", lambda H, L: H - L.max(axis=-1))
    assert play(hl.Hedge(0), [[1, 0]] * 4).regret.tolist() == [-0.5, -1, -1.5, -2]
