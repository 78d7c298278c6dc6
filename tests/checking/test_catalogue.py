from pathlib import Path

import numpy as np
import pytest

import gdlib as gd
from gdlib.checking.answers import read_wanted
from gdlib.checking.catalogue import EXERCISES

DOCS = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_the_docs_list_the_exercise_and_its_mistakes(exercise):
    assert f"`{exercise.call}`" in DOCS
    for mistake in [*exercise.mistakes, *exercise.lookalikes]:
        assert f"`{mistake.name}`" in DOCS


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
@pytest.mark.filterwarnings("ignore:invalid value encountered in sqrt")
def test_no_mistake_hides_behind_the_right_answer_or_another_name(exercise):
    case = next(iter(exercise.cases(np.random.default_rng(0))))
    for mistake in exercise.mistakes:
        imitation = mistake.imitations[0]
        is_concrete = all(part.test is None for part in read_wanted(imitation(*case)))
        if is_concrete and "second problem" not in mistake.message:

            def answer(*arguments, imitation=imitation):
                arrays = [np.array(a) if isinstance(a, list) else a for a in arguments]
                parts = tuple(part.values[0] for part in read_wanted(imitation(*arrays)))
                return parts if len(parts) > 1 else parts[0]

            assert gd.check(exercise.name, answer).mistake == mistake.name
