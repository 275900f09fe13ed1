"""Keeping OSRM running on the current graph. One worker of each data folder does it."""

import time
from contextlib import ExitStack

from flask import current_app

from aso.dispatch.maps.graphs import current_graph, graph_folder, running_osrm
from aso.dispatch.maps.processes import ProgramFailed
from aso.dispatch.maps.programs import find_osrm
from aso.dispatch.roads.own_server import OwnServer, announced, own_server, roads_folder
from aso.foundation.core.process_locks import try_holding_file
from aso.foundation.core.settings import settings

_LOOK_SECONDS = 0.2
_PAUSE_AFTER_FAILURE_SECONDS = 5


def serve_roads() -> None:
    """Returns when there is nothing to serve, or OSRM has died. It never needs the database."""
    if settings().osrm_url or current_graph() is None:
        return
    with try_holding_file(roads_folder() / "serving.lock") as is_mine:
        if not is_mine:
            return
        try:
            _serve_each_graph()
        except ProgramFailed as error:
            current_app.logger.error("The road server is down: %s", error)
            time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)


def is_serving() -> bool:
    server = own_server()
    return server is not None and server.graph == current_graph()


def wait_until_serving(seconds: float) -> None:
    """Returns at once if there is nothing to wait for."""
    if settings().osrm_url or current_graph() is None:
        return
    deadline = time.monotonic() + seconds
    while not is_serving() and time.monotonic() < deadline:
        time.sleep(0.02)


def _serve_each_graph() -> None:
    with ExitStack() as serving:
        while (graph := current_graph()) and (programs := find_osrm()):
            # The old one answers until the new one does.
            with serving.pop_all():
                osrm = serving.enter_context(running_osrm(programs, graph_folder(graph)))
                serving.enter_context(announced(OwnServer(osrm.url, graph)))
            while current_graph() == graph:
                if osrm.process.poll() is not None:
                    current_app.logger.error("The road server has died, and is started again")
                    return
                time.sleep(_LOOK_SECONDS)
