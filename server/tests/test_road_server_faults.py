"""A stand-in for OSRM that answers wrongly, slowly or without end."""

import json
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from aso.dispatch.roads import connection, osrm
from aso.dispatch.roads.on_roads import travel_between
from aso.dispatch.roads.travel import line_through
from tests.test_roads import MAUTERN, STEIN, crew_with_stops

OK = b"HTTP/1.0 200 OK\r\n\r\n"


def sound_answer(path):
    query = parse_qs(urlsplit(path).query)
    if "sources" not in query:
        return line_of([[15.5, 48.4], [15.55, 48.4], [15.6, 48.3]])
    sources, targets = (len(query[name][0].split(";")) for name in ("sources", "destinations"))
    cells = [[60] * targets] * sources
    snaps = [{"distance": 5}] * sources
    return {"code": "Ok", "durations": cells, "distances": cells, "sources": snaps}


def line_of(coordinates):
    return {"code": "Ok", "routes": [{"geometry": {"coordinates": coordinates}}]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.calls += 1
        with suppress(OSError):
            for part in self.server.answer(self.path):
                self.wfile.write(part)


def answering(change=lambda answer: answer):
    return lambda path: [OK, json.dumps(change(sound_answer(path))).encode()]


@pytest.fixture
def stand_in(app, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.answer, server.ended = 0, answering(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setitem(app.config, "ASO", replace(app.config["ASO"], osrm_url=url))
        yield server
        server.ended.set()
        server.shutdown()
    osrm._roads_at.cache_clear()


def test_a_sound_answer_is_used(app, stand_in):
    with app.app_context():
        assert travel_between([STEIN, MAUTERN]).drives([0, 1]) == [(60, 60)]
        assert line_through([STEIN, MAUTERN]).points[1] == (48.4, 15.55)


@pytest.mark.parametrize(
    "wrong",
    [
        {"code": "NoTable"},
        {"durations": None},
        {"durations": [[1, 2], [3]]},
        {"durations": [[1]], "distances": [[1]]},
        {"durations": [[0, "60"], [True, 0]]},
        {"durations": [[0, {}], [[], 0]]},
        {"durations": [[0, 1e300], [1, 0]]},
        {"durations": [[0, float("inf")], [1, 0]]},
        {"distances": [[0, -5e6], [1, 0]]},
        {"sources": [{"distance": 1}]},
        {"sources": [{"distance": None}] * 2},
        {"sources": [None, "x"]},
    ],
    ids=str,
)
def test_a_wrong_table_gives_straight_lines(app, stand_in, wrong):
    stand_in.answer = answering(lambda answer: answer | wrong)
    with app.app_context():
        assert travel_between([STEIN, MAUTERN]).kind == "straight"


@pytest.mark.parametrize(
    "wrong",
    [[], None, {"code": "Ok", "routes": []}]
    + [line_of(each) for each in ("abc", [], [[1]], [[15, 480]], [[15, None]], [["15", "48"]])],
    ids=str,
)
def test_a_wrong_line_gives_a_straight_one(app, stand_in, wrong):
    stand_in.answer = answering(lambda _: wrong)
    with app.app_context():
        assert line_through([STEIN, MAUTERN]).travel == "straight"


def test_the_driver_gets_a_route_whatever_the_server_says(company, stand_in):
    stand_in.answer = answering(lambda _: {"code": "Ok"})
    driver = crew_with_stops(company, MAUTERN)
    assert driver.call("routes/generate")["travel"] == "straight"
    assert driver.get("routes/line")["travel"] == "straight"


def test_an_answer_that_is_too_large_is_dropped(app, stand_in):
    stand_in.answer = lambda path: [*answering()(path), b" " * connection.MOST_BYTES]
    with app.app_context():
        assert travel_between([STEIN, MAUTERN]).kind == "straight"


@pytest.mark.parametrize("start", [OK, b"HTTP/1.0 200 OK\r\nA: "], ids=["body", "headers"])
def test_one_that_drips_is_given_up_and_left_alone_for_a_while(app, stand_in, monkeypatch, start):
    def drip(_path):
        yield start
        while not stand_in.ended.wait(0.02):
            yield b" "

    stand_in.answer = drip
    with app.app_context():
        with monkeypatch.context() as patch:
            patch.setattr(connection, "CALL_SECONDS", 0.3)
            assert travel_between([STEIN, MAUTERN]).kind == "straight"
        stand_in.answer = answering()
        assert travel_between([STEIN, MAUTERN]).kind == "straight"
        assert stand_in.calls <= 1

        osrm.roads()._connection._paused_until -= connection.PAUSE_SECONDS
        assert travel_between([STEIN, MAUTERN]).kind == "road"


def test_the_calls_of_one_request_share_a_deadline(app, stand_in, monkeypatch):
    def slowly(path):
        stand_in.ended.wait(0.1)
        return answering()(path)

    stand_in.answer = slowly
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 0.35)
    points = [(48 + step / 1000, 15.5) for step in range(300)]
    with app.test_request_context():
        assert travel_between(points).kind == "straight"
    assert stand_in.calls < 9
