"""Tiny made-up maps, and a web server to download them from."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import osmium
import pytest
from osmium.osm import mutable

from aso.dispatch.maps.programs import installed_osrm


def require_osrm():
    return installed_osrm() or pytest.skip("OSRM is not installed: run scripts/install")


def at(north_m, east_m):
    """A point so many metres from the map's origin."""
    return (round(49.5 + north_m / 111_195, 6), round(15 + east_m / 72_215, 6))


def position(north_m, east_m):
    return dict(zip(("lat", "lon"), at(north_m, east_m), strict=True))


class MadeUpMap:
    """Positions are metres north and east. Ways that share one are joined there."""

    def __init__(self):
        self._nodes, self._ways, self._relations = {}, [], []

    def node(self, where, tags=None):
        id, known_tags = self._nodes.setdefault(where, (len(self._nodes) + 1, {}))
        known_tags.update(tags or {})
        return id

    def way(self, *positions, tags=None):
        tags = {"highway": "residential"} if tags is None else tags
        nodes = [self.node(where) for where in positions]
        self._ways.append(mutable.Way(id=len(self._ways) + 1, nodes=nodes, tags=tags))
        return len(self._ways)

    def no_turn(self, from_way, via, to_way):
        members = [("w", from_way, "from"), ("n", self.node(via), "via"), ("w", to_way, "to")]
        tags = {"type": "restriction", "restriction": "no_left_turn"}
        id = len(self._relations) + 1
        self._relations.append(mutable.Relation(id=id, members=members, tags=tags))

    def village(self, name, north, east):
        """A street of 1 km with house 1 at its middle."""
        self.node((north + 5, east + 5), {"place": "village", "name": name})
        self.way((north, east), (north, east + 500), (north, east + 1000))
        house = {"addr:place": name, "addr:housenumber": "1", "addr:conscriptionnumber": "1"}
        self.node((north + 10, east + 500), house)
        return self

    def write(self, path):
        with osmium.SimpleWriter(path, overwrite=True) as writer:
            for where, (id, tags) in self._nodes.items():
                writer.add_node(mutable.Node(id=id, location=at(*where)[::-1], tags=tags))
            for way in self._ways:
                writer.add_way(way)
            for relation in self._relations:
                writer.add_relation(relation)
        return path


def horseshoe(depth_m):
    """From (0, 0) to (0, 1000), the only road goes so far north and back."""
    roads = MadeUpMap()
    roads.way((0, 0), (depth_m, 0), (depth_m, 1000), (0, 1000))
    return roads


@contextmanager
def web_server(pages, tls=None):
    """A page is its content, or a function that is given the handler. `asked` lists the paths."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            page = pages.get(self.path)
            if page is None:
                self.send_error(404)
            elif callable(page):
                page(self)
            else:
                self.answer(200, {"Content-Length": len(page)}, page)

        def answer(self, status, headers, content=b""):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = []
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
