"""A learner as it will be in each of a run of rounds, so that one call of a method serves all."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._numbers.checks import Array
from .._numbers.totals import Adder
from ..learners import Learner
from .agreement import require, require_close

BOOKS = ("t", "L", "_adder")  # what `Learner` keeps for every learner


class Rounds(np.ndarray):
    """The numbers t of several rounds. An `if` on them must skip its branch in all."""

    def bit_count(self) -> Any:
        return np.unpackbits(self[..., None].view(np.uint8), axis=-1).sum(axis=-1)

    def __bool__(self) -> bool:
        require(not np.count_nonzero(self))
        return False


class Foreseen:
    """Stands in for a learner's Adder, when the one sum that it should ask for is known."""

    def __init__(self, before: Array, loss: Array, after: Array) -> None:
        self.before, self.loss, self.after = before, loss, after

    def add(self, L: Array, loss: Array) -> Array:
        require(L is self.before and loss is self.loss)
        return self.after


class Rows:
    """Works out t and L ahead of the learner, and holds its `update` to them."""

    def __init__(self, learner: Any, losses: Array, exact: bool, signed: bool) -> None:
        self.learner, self.losses = learner, losses.view()
        self.L = learner._adder.add_rounds(learner.L, losses, exact, signed)
        self.t = learner.t + np.arange(len(losses) + 1).reshape(-1, *[1] * (losses.ndim - 2))
        self.L.flags.writeable = self.losses.flags.writeable = False
        self.inner = {
            name: Rows(value, losses, exact, signed)
            for name, value in vars(learner).items()
            if isinstance(value, Learner)
        }

    def during(self, run: slice, losses: Array, **state: Any) -> Any:
        """The learner in these rounds, with a row of t and L for each."""
        L, t = self.L[run], self.t[run].copy().view(Rounds)
        inner = {name: rows.during(run, losses) for name, rows in self.inner.items()}
        adder = Foreseen(L, losses, self.L[run.start + 1 : run.stop + 1])
        return _changed(self.learner, t=t, L=L, _adder=adder, **inner, **state)

    def alone(self, place: tuple[int, ...], **state: Any) -> Any:
        """The learner in one round of one game, as the loop would hold it."""
        t, L = self.t.item(place[0]), self.L[place].copy()
        inner = {name: rows.alone(place) for name, rows in self.inner.items()}
        return _changed(self.learner, t=t, L=L, _adder=Adder(), **inner, **state)

    def update(self, run: slice, **state: Any) -> Any:
        """The learner after each of these rounds. Only t, L, δ and `state` may have moved."""
        losses = self.losses[run]
        many = self.during(run, losses, **state)
        many.update(losses)
        self._require_foreseen(many, run, {"delta", *state})
        return many

    def in_turn(self, run: slice, **state: Any) -> Iterator[Any]:
        """As `update`, but a round at a time, so that each takes its `state` from the last."""
        many = _changed(self.learner, t=self.t.item(run.start), L=self.L[run.start], **state)
        free = {*BOOKS, "delta", *state}
        for i in range(run.start, run.stop):
            loss = self.losses[i]
            many._adder = Foreseen(many.L, loss, self.L[i + 1])
            many.update(loss)
            require(many.t == self.t.item(i + 1))
            self._require_kept(many, free)
            yield many

    def _require_foreseen(self, many: Any, run: slice, free: set[str]) -> None:
        require(many.t.tobytes() == self.t[run.start + 1 : run.stop + 1].tobytes())
        self._require_kept(many, {*BOOKS, *free, *self.inner})
        for name, rows in self.inner.items():
            rows._require_foreseen(vars(many)[name], run, set())

    def _require_kept(self, many: Any, free: set[str]) -> None:
        """L is the foreseen sum, and whatever is not `free` is as it was."""
        require(many.L is many._adder.after)
        for name in vars(many).keys() - free:
            require(vars(many)[name] is vars(self.learner).get(name))

    def verify(self, weights: Array, eta: Array, delta: Array | None, **state: Array) -> None:
        """Replay a middle one and the last of these rounds singly, and compare."""
        require(weights.min() >= 0)
        shape = self.losses.shape[:-1]
        for part in (0.618, 1):
            place = tuple(int(part * (n - 1)) for n in shape)
            one = self.alone(place, **{name: row.item(place) for name, row in state.items()})
            require_close(np.abs(one.weights() - weights[place]).max(), 0, 1)
            require_close(weights[place].sum(), 1, 1)
            require_close(one.eta, eta[place], eta[place])
            if delta is not None:
                one.update(self.losses[place].copy())
                require_close(one.delta, delta[place], np.abs(self.losses[place]).max())

    def finish(self) -> None:
        """Move the learner itself past these rounds."""
        self.learner.t, self.learner.L = self.t.item(-1), self.L[-1].copy()
        for rows in self.inner.values():
            rows.finish()


def _changed(learner: Learner, **attributes: Any) -> Any:
    twin = object.__new__(type(learner))
    vars(twin).update(vars(learner), delta=None, **attributes)  # the last δ is not foreseen
    return twin
