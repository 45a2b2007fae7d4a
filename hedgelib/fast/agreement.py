"""A learner has a shortcut only while its code is the code that the tests hold to the loop.

`self.L.min()` is right for one round and wrong for many, and no spot check finds every such slip.
So after any edit or patch, however harmless, the game is played round by round.
"""

import operator
import re
import zlib
from functools import cache
from types import FunctionType
from typing import Any

from .. import learners, weights
from ..learners import AdaHedge, AnytimeHedge, DoublingHedge, FollowTheLeader, Hedge, Learner

# To keep a shortcut after a change, enter the new `fingerprint` and run all of tests/library.
TESTED: dict[type, str] = {
    FollowTheLeader: "b67270b3",
    Hedge: "f822a433",
    DoublingHedge: "25d01993",
    AnytimeHedge: "7308419d",
    AdaHedge: "dcddcd86",
}


class NoShortcut(Exception):
    """The game must be played round by round."""


def has_shortcut(learner: object) -> bool:
    """Whether this is one of the library's own classes, neither edited nor patched."""
    cls = type(learner)
    if cls not in _AS_IMPORTED or any(map(callable, vars(learner).values())):
        return False
    now, then = _members(cls), _AS_IMPORTED[cls]
    return len(now) == len(then) and all(map(operator.is_, now, then))


def require(agrees: Any) -> None:
    if not agrees:
        raise NoShortcut


def fingerprint(cls: type) -> str:
    """A checksum of weights.py, and of learners.py without the classes that this one never uses."""
    used = {one.__name__ for one in _classes(cls)}
    kept = [_source(weights)]
    for statement in re.split(r"\n+(?=\S)", _source(learners).strip()):
        header = re.match(r"class (\w+)", statement)
        if not header or header[1] in used:
            kept.append(statement)
    return format(zlib.crc32("\n".join(kept).encode()), "08x")


@cache
def _source(module: Any) -> str:
    return module.__spec__.loader.get_source(module.__name__) or ""  # none if only compiled


def _classes(cls: type) -> list[type]:
    return [Learner, cls, Hedge] if cls is DoublingHedge else [Learner, cls]


def _members(cls: type) -> list[object]:
    """All that a patch could replace. Python itself adds names such as __slotnames__."""
    homes = weights, learners, *_classes(cls)
    found = [value for home in homes for name, value in vars(home).items() if name[:2] != "__"]
    return found + [value.__code__ for value in found if isinstance(value, FunctionType)]


_AS_IMPORTED = {cls: _members(cls) for cls in TESTED if fingerprint(cls) == TESTED[cls]}
