"""Whole games, and many games, at once. It gives what the loop gives: skip it on a first read.

No learner's rule is written here. This package only arranges calls of the learner's own methods,
with rows of totals in place of one, and stands aside for a learner that has been edited or patched.
Start with `games.blocks`.
"""

from .._numbers.totals import running_totals
from .agreement import NoShortcut, has_shortcut
from .games import Game, blocks, score, whole_game

knows, stretches = has_shortcut, blocks  # these names work too

__all__ = ["Game", "NoShortcut", "blocks", "has_shortcut", "running_totals", "score", "whole_game"]
