import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from aso.foundation.web.request_queue import RequestQueue


def test_a_third_call_waits_until_one_of_two_ends_even_in_an_error():
    queue, started = RequestQueue(seconds=600), threading.Event()

    def third():
        with queue.turn():
            started.set()

    with ThreadPoolExecutor(1) as pool, queue.turn():
        with suppress(ZeroDivisionError), queue.turn():
            pool.submit(third)
            assert not started.wait(0.05)
            raise ZeroDivisionError
        assert started.wait(60)


def test_long_calls_do_not_keep_others_from_starting():
    queue, together = RequestQueue(seconds=0.01), threading.Barrier(7, timeout=60)

    def call(_):
        with queue.turn():
            return together.wait()

    with ThreadPoolExecutor(7) as pool:
        assert sorted(pool.map(call, range(7))) == list(range(7))
