"""A stand-in for ARES on loopback, with made-up businesses."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATH = "/ekonomicke-subjekty-v-be/rest/ekonomicke-subjekty/"
BAKERY = {
    "ico": "99900017",
    "obchodniJmeno": "Pekárna U Mostu s.r.o.",
    "dic": "CZ99900017",
    "pravniForma": "112",
    "sidlo": {
        "kodStatu": "CZ",
        "nazevObce": "Kroměříž",
        "nazevCastiObce": "Kroměříž",
        "nazevUlice": "Mostní",
        "cisloDomovni": 412,
        "cisloOrientacni": 7,
        "cisloOrientacniPismeno": "a",
        "psc": 76701,
    },
}
NOT_FOUND = {"kod": "NENALEZENO", "subKod": "VYSTUP_SUBJEKT_NENALEZEN", "popis": "Nenalezeno"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        ares = self.server
        ares.asked.append(self.path)
        ares.may_answer.wait(5)
        subject = ares.subjects.get(self.path.removeprefix(PATH))
        status, body = ares.fault or (
            (200, json.dumps(subject)) if subject else (404, json.dumps(NOT_FOUND))
        )
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in_for_ares():
    """`fault` is a status and a body for every answer. Clearing `may_answer` makes it slow."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as ares:
        ares.url = f"http://127.0.0.1:{ares.server_port}"
        ares.subjects, ares.asked, ares.fault = {BAKERY["ico"]: BAKERY}, [], None
        ares.may_answer = threading.Event()
        ares.may_answer.set()
        ares.handle_error = lambda *_: None
        threading.Thread(target=ares.serve_forever, args=[0.01], daemon=True).start()
        yield ares
        ares.may_answer.set()
        ares.shutdown()
