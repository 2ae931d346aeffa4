"""An answer is kept for one model and the very same arguments, and no longer."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

from rules.engine.model import Frozen
from rules.engine.state.remembering import remembered


class Count(Frozen):
    value: int


@remembered
def plus(count, other):
    return [count.value + other.value]


def test_it_is_worked_out_once_for_each_argument():
    one, two, three = (Count(value=n) for n in (1, 2, 3))
    assert plus(one, two) is plus(one, two)
    assert (plus(one, two), plus(one, three)) == ([3], [4])


def test_a_copy_starts_afresh():
    one = Count(value=1)
    assert plus(one, one) == [2]
    assert plus(one.but(value=5), one) == [6]


def test_an_argument_that_has_gone_is_not_mistaken_for_a_new_one():
    one = Count(value=1)
    assert [plus(one, Count(value=n)) for n in range(50)] == [[1 + n] for n in range(50)]


def test_the_answers_are_no_part_of_the_model():
    one = Count(value=1)
    plus(one, one)
    assert one == Count(value=1) == pickle.loads(pickle.dumps(one))
    assert one.model_dump() == dict(one) == {"value": 1}


def test_two_threads_that_work_it_out_at_once_get_one_answer():
    """A ship's guns are told apart by identity, and its design is shared between threads."""
    both_at_work = threading.Barrier(2)

    @remembered
    def slowly(count):
        both_at_work.wait(10)
        return [count.value]

    one = Count(value=1)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(slowly, (one, one))
    assert first is second is slowly(one)
