import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from aso.foundation.web.request_queue import Turns


def test_a_third_call_waits_until_one_of_two_ends_even_in_an_error():
    turns, started = Turns(seconds=600), threading.Event()

    def third():
        with turns.take():
            started.set()

    with ThreadPoolExecutor(1) as pool, turns.take():
        with suppress(ZeroDivisionError), turns.take():
            pool.submit(third)
            assert not started.wait(0.05)
            raise ZeroDivisionError
        assert started.wait(60)


def test_long_calls_do_not_keep_others_from_starting():
    turns, together = Turns(seconds=0.01), threading.Barrier(7, timeout=60)

    def call(_):
        with turns.take():
            return together.wait()

    with ThreadPoolExecutor(7) as pool:
        assert sorted(pool.map(call, range(7))) == list(range(7))
