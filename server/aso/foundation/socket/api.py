"""The WebSocket that carries notifications.

Its client offers the sub-protocols `aso` and an access token.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Blueprint, Flask, g, request
from flask_sock import Sock
from simple_websocket import Server

from aso.foundation.core.actor import Actor
from aso.foundation.core.bookkeeping import UNAVAILABLE, bookkeeping
from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem, forbidden, unauthorized
from aso.foundation.core.settings import settings
from aso.foundation.socket.actions import mark_delivered
from aso.foundation.socket.hub import Hub

# Each socket holds one of the server's threads.
MAX_SOCKETS = 1000
# After a protocol error the socket wakes its handler a moment before it counts as closed.
_LOOKS_AGAIN_SECONDS = 60


def serve_socket(app: Flask, actor_of_token: Callable[[str], Actor | None]) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = {
        "subprotocols": ["aso"],
        "ping_interval": 25,
        "max_message_size": 1024,
    }
    hub = app.extensions["aso_hub"] = Hub(app)
    blueprint = Blueprint("notifications", __name__)

    @blueprint.before_request
    def authenticate() -> None:
        # Here, because the handshake is over by the time the handler starts.
        origin = request.headers.get("Origin")
        if origin and origin.partition("://")[2] not in (
            request.host,
            urlsplit(settings().public_url).netloc,
        ):
            raise forbidden("The socket is only for ASO's own pages.")
        offered = [
            name.strip() for name in request.headers.get("Sec-WebSocket-Protocol", "").split(",")
        ]
        actor = actor_of_token(offered[1]) if len(offered) == 2 and offered[0] == "aso" else None
        db.session.remove()
        if actor is None:
            raise unauthorized()
        if len(hub) >= MAX_SOCKETS:
            raise Problem(503, "TOO_MANY_SOCKETS", "The server holds as many sockets as it can.")
        g.actor = actor
        # Messages are a few bytes, and compressing them would take 100 kB for each socket.
        request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)

    def listen(socket: Server) -> None:
        # The socket sets its event when it closes or hears something, so idle ones leave the
        # processor alone.
        subscriber = hub.subscribe(g.actor, socket.event.set)
        try:
            while socket.connected:
                socket.event.wait(_LOOKS_AGAIN_SECONDS)
                socket.event.clear()
                # Clients have nothing to say, and what they send anyway must not pile up.
                socket.input_buffer.clear()
                while not subscriber.inbox.empty():
                    if (messages := subscriber.inbox.get()) is None:
                        return
                    for message in messages:
                        socket.send(json.dumps(message))
                    # At worst, the next connection hears them again.
                    with suppress(*UNAVAILABLE), bookkeeping():
                        mark_delivered(g.actor.id, messages[-1]["id"])
        finally:
            hub.unsubscribe(subscriber)

    Sock().route("/api/notifications/ws", bp=blueprint)(listen)
    app.register_blueprint(blueprint)
