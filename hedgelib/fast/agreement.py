"""When a learner's methods may be given many rounds at once. If in doubt, they are not."""

from types import FunctionType
from typing import Any

import numpy as np

from ..learners import AdaHedge, AnytimeHedge, DoublingHedge, FollowTheLeader, Hedge, Learner

# A method that uses no other name can mix one round with another only by indexing, by `@`, or by
# a sum or minimum over the wrong axis. `rows.Rows.verify` is there for those.
NAMES = {
    *("K", "t", "L", "eta", "delta", "Delta", "prior", "_adder", "_hedge"),
    *("super", "weights", "update", "add", "_restart", "bit_count", "min", "sum"),
    *("exp_weights", "prior_weights", "mixability_gap", "divide", "math", "log", "sqrt", "inf"),
}


class NoShortcut(Exception):
    """The game must be played round by round."""


def has_shortcut(learner: object) -> bool:
    """Only the library's own classes have one, and only while their methods keep to NAMES."""
    cls = type(learner)
    if cls not in (FollowTheLeader, Hedge, DoublingHedge, AnytimeHedge, AdaHedge):
        return False
    methods: list[Any] = [cls.weights, cls.update, Learner.update]
    if cls is DoublingHedge:
        methods += [Hedge.weights, Hedge.update]
    if isinstance(rate := getattr(cls, "eta", None), property):
        methods.append(rate.fget)
    return all(map(_is_plain, methods)) and not any(map(callable, vars(learner).values()))


def _is_plain(method: object) -> bool:
    if not isinstance(method, FunctionType) or method.__defaults__:
        return False
    code = method.__code__
    return set(code.co_names) <= NAMES and set(code.co_freevars) <= {"__class__"}


def require(agrees: Any) -> None:
    if not agrees:
        raise NoShortcut


def require_close(one: float, many: float, scale: float) -> None:
    require(one == many or abs(one - many) <= 1e-11 * scale)
