"""Keeping this data folder's graph in step with the map in the database.

That is how a second server, a worker on another machine, a restored backup and a new release get
their graph.
"""

import time

from flask import current_app

from aso.dispatch.maps import graphs
from aso.dispatch.maps.extracts import forget_left_extracts
from aso.dispatch.maps.programs import find_osrm, require_osrm
from aso.dispatch.maps.queries import open_job
from aso.dispatch.maps.storing import write_roads
from aso.dispatch.maps.workshop import try_workshop
from aso.dispatch.roads.queries import stored_map
from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem
from aso.foundation.core.settings import settings

_PAUSE_AFTER_FAILURE_SECONDS = 300


def follow_map() -> None:
    if settings().osrm_url or _is_in_step():
        return
    try:
        _catch_up()
    except Problem as problem:
        current_app.logger.error("This machine has no graph of the road map. %s", problem)
        db.session.rollback()
        time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)


def forget_unused_extracts() -> None:
    needed = set()
    if road_map := stored_map():
        needed.add(road_map.extract)
    if job := open_job():
        needed.add(job.arguments["extract"])
    forget_left_extracts(needed)


def _is_in_step() -> bool:
    # Each look is at the database as it is now.
    db.session.rollback()
    road_map = stored_map()
    if road_map is None:
        return graphs.current_graph() is None
    return graphs.current_graph() == graphs.graph_name(road_map.key) and find_osrm() is not None


def _catch_up() -> None:
    with try_workshop() as folder:
        # A build on this machine may have just ended.
        if folder is None or _is_in_step():
            return
        road_map = stored_map()
        if road_map is None:
            graphs.forget_graphs()
            return
        name = graphs.graph_name(road_map.key)
        roads = folder / "roads.osm.pbf"
        write_roads(road_map.key, roads)
        db.session.rollback()
        osrm = require_osrm(lambda: None)
        graphs.build_graph(osrm, roads, folder / "graph", lambda _: None)
        graphs.switch_to(name, folder / "graph")
