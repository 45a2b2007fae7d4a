"""When a learner's methods may be given many rounds at once. If in doubt, they are not."""

import dis
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from ..learners import AdaHedge, AnytimeHedge, DoublingHedge, FollowTheLeader, Hedge, Learner

# A method that uses no other name can mix one round with another only by indexing, by `@`, or by
# a sum or minimum over the wrong axis. `rows.Rows.verify` is there for those.
NAMES = {
    *("K", "t", "L", "eta", "delta", "Delta", "prior", "_adder", "_hedge"),
    *("super", "weights", "update", "add", "_restart", "bit_count", "min", "sum"),
    *("exp_weights", "prior_weights", "mixability_gap", "divide", "math", "log", "sqrt", "inf"),
}
STATE = {"t", "L", "delta", "Delta"}  # all that `update` may change. `weights` may change nothing


class NoShortcut(Exception):
    """The game must be played round by round."""


def has_shortcut(learner: object) -> bool:
    """Only the library's own classes have one, and while their methods keep to NAMES and STATE."""
    if type(learner) not in (FollowTheLeader, Hedge, DoublingHedge, AnytimeHedge, AdaHedge):
        return False
    plain = all(_is_plain(*rule) for rule in _methods(type(learner)).items())
    return plain and not any(map(callable, vars(learner).values()))


def reads_clock(learner: Learner) -> bool:
    """Whether a learner that has a shortcut uses t, other than to count it up."""
    own = _methods(type(learner)).keys() - {Learner.update}
    return any("t" in method.__code__.co_names for method in own)


def _methods(cls: Any) -> dict[Any, set[str]]:
    """The methods that play a round, and what each may change."""
    methods = {cls.weights: set(), cls.update: STATE, Learner.update: STATE}
    if isinstance(rate := getattr(cls, "eta", None), property):
        methods[rate.fget] = set()
    return methods | _methods(Hedge) if cls is DoublingHedge else methods


def _is_plain(method: object, may_change: set[str]) -> bool:
    if not isinstance(method, FunctionType) or method.__defaults__:
        return False
    code = method.__code__
    known = set(code.co_names) <= NAMES and set(code.co_freevars) <= {"__class__"}
    return known and _assigned(code) <= may_change


@cache
def _assigned(code: CodeType) -> set[str | None]:
    """What the code assigns to, but for its own variables. An item of an array counts as None."""
    stores = (step for step in dis.get_instructions(code) if step.opname.startswith("STORE_"))
    return {step.argval for step in stores if "FAST" not in step.opname}


def require(agrees: Any) -> None:
    if not agrees:
        raise NoShortcut


def require_close(one: float, many: float, scale: float) -> None:
    require(one == many or abs(one - many) <= 1e-11 * scale)
