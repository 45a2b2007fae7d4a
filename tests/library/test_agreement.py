"""A learner has a shortcut just while its code is the code that the tests hold to the loop."""

import compileall
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from players import FIVE, each

import hedgelib as hl
from hedgelib import fast, learners, weights
from hedgelib.fast import agreement

REPORT = """
import json, hedgelib as hl
from players import FIVE
quick = [name for name, learner in FIVE.items() if hl.fast.has_shortcut(learner)]
print(json.dumps([quick, hl.play(hl.Hedge(1), [[1, 0]] * 5000).weights[-1].tolist()]))
"""


@pytest.fixture
def library(tmp_path):
    """A copy of hedgelib, to edit."""
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copy(Path(__file__).with_name("players.py"), tmp_path)
    return shutil.copytree(Path(hl.__file__).parent, tmp_path / "hedgelib", ignore=skipped)


def report(library):
    """Who has a shortcut there, and Hedge's last weights in a long game."""
    return json.loads(subprocess.check_output([sys.executable, "-c", REPORT], cwd=library.parent))


def quick():
    return [name for name, learner in FIVE.items() if fast.has_shortcut(learner)]


@each(FIVE)
def test_the_checksums_are_those_of_this_code(learner):
    cls, now = type(learner), agreement.fingerprint(type(learner))
    assert agreement.TESTED[cls] == now, f'in fast/agreement.py, enter {cls.__name__}: "{now}"'


FLOOR = "p = exp_weights(self.L, self.eta); return p if p.min() > 0.01 else 0.9 * p + 0.05"
FILE_EDITS = {  # the file, the edit, who keeps a shortcut, and Hedge's last weights
    "Hedge": (
        ("learners.py", "return exp_weights(self.L, self.eta)", FLOOR),
        (["FTL", "anytime", "AdaHedge"], [0.05, 0.95]),
    ),
    "Learner": (("learners.py", "add(self.L, loss)", "add(self.L, 0 * loss)"), ([], [0.5, 0.5])),
    "a formula": (("weights.py", "times(-eta, _lag", "times(0.0, _lag"), ([], [0.5, 0.5])),
    "a line outside the classes": (
        ("learners.py", "class AdaHedge", "Hedge.weights = lambda self: [1, 0]\nclass AdaHedge"),
        ([], [1, 0]),
    ),
    "a new class": (
        ("learners.py", "class AdaHedge", "class Mine(Learner):\n    eta = 1\n\nclass AdaHedge"),
        (list(FIVE), [0, 1]),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("edit", "outcome"), FILE_EDITS.values(), ids=FILE_EDITS)
def test_an_edited_file_is_played_as_written(library, edit, outcome):
    name, old, new = edit
    source = (library / name).read_text(encoding="utf-8")
    (library / name).write_text(source.replace(old, new, 1), encoding="utf-8")
    assert report(library) == [outcome[0], pytest.approx(outcome[1])]


@pytest.mark.slow
def test_windows_line_endings_are_no_edit(library):
    for path in library / "learners.py", library / "weights.py":
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    assert report(library) == [list(FIVE), [0, 1]]


@pytest.mark.slow
def test_without_its_source_the_library_still_plays(library):
    compileall.compile_file(library / "learners.py", legacy=True, quiet=1)
    (library / "learners.py").unlink()
    assert report(library) == [[], [0, 1]]


@pytest.mark.parametrize(
    ("home", "name", "value", "left"),
    [
        (weights, "_lag", lambda L, eta: L, []),
        (learners, "tuned_eta", lambda T, K: 1.0, []),
        (hl.Learner, "start", lambda self, K: None, []),
        (hl.Hedge, "keeps_gap", True, ["FTL", "anytime", "AdaHedge"]),
        (
            hl.Hedge.weights,
            "__code__",
            hl.AdaHedge.weights.__code__,
            ["FTL", "anytime", "AdaHedge"],
        ),
    ],
    ids=["a formula", "an import", "a method", "a new attribute", "a method's code"],
)
def test_a_patch_takes_the_shortcut_away_until_it_is_undone(home, name, value, left):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(home, name, value)
        assert quick() == left
    assert quick() == list(FIVE)


@each(FIVE)
def test_pickling_is_no_patch(learner):
    assert fast.has_shortcut(pickle.loads(pickle.dumps(learner)))
