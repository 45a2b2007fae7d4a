"""Every checker against its printed solution, its starter, and answers that students might give."""

import importlib
import inspect
import re

import numpy as np
import pytest

import hedgelib as hl
from book import ROOT
from contents import PAGES, TASK_PAGES
from hedgelib import exercises
from hedgelib.exercises import check
from hedgelib.exercises.checking import text
from verdicts import UNEXPLAINED

CHAPTERS = {page.path.stem: page.exercises for page in PAGES if page.number.isdigit()}
TASKS = {task.name: task for task in TASK_PAGES}
STATEMENTS = {
    name: " ".join(statement.split())
    for path in ROOT.glob("chapters/*.md")
    for block in path.read_text(encoding="utf-8").split("{exercise}")[1:]
    for statement, name in re.findall(r"\A(.*?)\{starter\} (\S+)", block, re.DOTALL)
}
BARS_HEDGELIB = re.compile(
    r"(without (using )?|not )`hedgelib`|NumPy alone|only `math` or `numpy`", re.I
)
WRONG, RIGHT = {}, {}
for path in sorted(ROOT.glob("tests/wrong_answers/*.py")):
    module = importlib.import_module(f"wrong_answers.{path.stem}")
    WRONG |= module.WRONG
    RIGHT |= module.RIGHT


def each(answers):
    return [
        pytest.param(name, answer, id=f"{name}-{i}")
        for name, listed in answers.items()
        for i, answer in enumerate(listed)
    ]


def answer_in(code, variable):
    namespace = {}
    exec(code, namespace)
    return namespace[variable]


SOLUTIONS = {name: answer_in(task.solution, task.variable) for name, task in TASKS.items()}
FUNCTIONS = [name for name, answer in SOLUTIONS.items() if inspect.isroutine(answer)]


@pytest.mark.parametrize("name", [name for name in TASKS if name not in FUNCTIONS])
def test_printed_solution_passes(name):
    for seed in (0, 1):
        verdict = check(name, SOLUTIONS[name], seed=seed)
        assert verdict.passed, verdict.message
    assert verdict.picture or not isinstance(SOLUTIONS[name], hl.Learner)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_printed_function_passes_and_meets_new_inputs_in_marking(name):
    def inputs(seed):
        def recorded(*case):
            seen.add(tuple(x.tobytes() if isinstance(x, np.ndarray) else repr(x) for x in case))
            return SOLUTIONS[name](*case)

        seen = set()
        verdict = check(name, recorded, seed=seed)
        assert verdict.passed, verdict.message
        return seen

    assert inputs(1) - inputs(0), "the checker needs `draw` or `unseen`"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_hedgelib_is_barred_where_the_statement_says_so(name):
    def leaning(*case):
        hl.tuned_eta(8, 2)
        raise NotImplementedError

    refused = "without hedgelib" in check(name, leaning).message
    assert refused == bool(BARS_HEDGELIB.search(STATEMENTS[name]))


@pytest.mark.parametrize("name", [name for name in TASKS if not callable(SOLUTIONS[name])])
def test_a_wrong_try_does_not_print_the_answer(name):
    right = SOLUTIONS[name]
    wrong = 0 * np.array(right) if isinstance(right, list | tuple | np.ndarray | float) else 0
    verdict = check(name, wrong)
    assert not verdict.passed
    assert text(right) not in verdict.message


@pytest.mark.parametrize("name", TASKS)
def test_starter_is_not_attempted(name):
    verdict = check(name, answer_in(TASKS[name].starter, TASKS[name].variable))
    assert not verdict.passed
    assert "not attempted" in verdict.message


@pytest.mark.parametrize(("name", "case"), each(WRONG))
@pytest.mark.slow
def test_wrong_answer_gets_its_diagnosis(name, case):
    answer, words = case
    verdict = check(name, answer)
    assert not verdict.passed
    if words is UNEXPLAINED:
        assert "Likely cause" not in verdict.message
    else:
        assert words in verdict.message


@pytest.mark.parametrize("name", WRONG)
def test_a_verdict_is_the_same_every_time(name):
    answer, _ = WRONG[name][0]
    assert check(name, answer) == check(name, answer)


@pytest.mark.parametrize(("name", "answer"), each(RIGHT))
def test_other_right_answer_passes(name, answer):
    verdict = check(name, answer)
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize("junk", [None, "four", [], [[1], [1, 2]], float("nan"), lambda *a: None])
def test_junk_gets_a_verdict(name, junk):
    verdict = check(name, junk)
    assert not verdict.passed
    assert verdict.message


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_chapter_has_graded_exercises_with_hints_and_solutions(chapter):
    listed = CHAPTERS[chapter]
    assert len(listed) >= (4 if chapter < "08" else 3)
    assert any(exercise.task for exercise in listed)
    for exercise in listed:
        assert exercise.title.endswith("★")
        assert exercise.folds == ["Hint", "Solution"]


def test_every_checker_is_in_a_chapter_and_has_three_wrong_answers():
    assert set(TASKS) == set(exercises.names()) == set(WRONG)
    assert min(map(len, WRONG.values())) >= 3
