"""The path of every call: authorise, parse, act, serialise, and commit in this one place."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, TypeVar, cast, get_args, get_origin

from flask import Response, g, jsonify, request
from flask_appbuilder.api import BaseApi, expose
from flask_appbuilder.security.decorators import protect
from marshmallow import ValidationError
from werkzeug.exceptions import BadRequest

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.problems import Problem, forbidden, not_found
from aso.foundation.core.scope import scoped_to
from aso.foundation.steps.kinds import InSteps
from aso.foundation.steps.waiting import answer_of, finish_change, finish_own_change
from aso.foundation.web import idempotency, listing
from aso.foundation.web.access import current_actor, visible_rows
from aso.foundation.web.admission import admitted, step_aside
from aso.foundation.web.fields import AnyDay, Whole
from aso.foundation.web.rates import check_rate
from aso.foundation.web.references import check_references
from aso.foundation.web.request_queue import RequestQueue
from aso.foundation.web.schemas import Data, Schema, instance_of, load

MAX_NESTING = 16
_queue = RequestQueue()

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Own(Schema):
    """Stands for the schema of the resource that a call belongs to."""


@dataclass(frozen=True)
class Call:
    """`takes` is read from the body, or from the query of a GET or DELETE, and passed on as `data`.

    A `slow` call starts without the turn to write, and takes it with `start_writing` when it is
    ready.
    """

    method: str
    path: str
    takes: type[Schema] | None = None
    gives: type[Schema] | None = None
    many: bool = False
    status: int = 200
    slow: bool = False
    # The most bytes of a file that it takes as its body. `takes` is then read from the query.
    upload: int = 0
    # The file is too large for memory, so the handler reads it from `request.stream` itself.
    streams: bool = False
    # Gives the result from the answers of a large change's steps, if they are not it themselves.
    after_steps: Callable[[Data], Any] | None = None
    # What `data` is annotated with, if that is a dataclass. It is built from the loaded fields.
    data_class: type | None = None


@dataclass(frozen=True)
class Page:
    rows: Any
    headers: dict[str, str] = field(default_factory=dict)


def endpoint(method: str, path: str = "", **options: Any) -> Callable[[Handler], Handler]:
    """Expose a method. Its name is the action that the rights table grants."""

    def decorate(handler: Handler) -> Handler:
        call = Call(method, path, **options, data_class=_data_class_of(handler))

        @functools.wraps(handler)
        def view(self: Api, **ids: Any) -> Response:
            g.action = f"{self.resource_name}.{handler.__name__}"
            try:
                with scoped_to(self.actor, visible_rows(self.actor.profile)):
                    return _serve(self, call, handler, ids)
            finally:
                db.session.rollback()

        cast(Any, view).call = call
        return cast(Handler, expose(path, (method,))(protect()(view)))

    return decorate


def _data_class_of(handler: Callable[..., Any]) -> type | None:
    annotation = handler.__annotations__.get("data")
    return annotation if isinstance(annotation, type) and is_dataclass(annotation) else None


class Api(BaseApi):
    """Calls under `/api/<resource_name>`, unless `route_base` says otherwise."""

    resource_name: str

    def __init__(self) -> None:
        self.route_base = self.route_base or f"/api/{self.resource_name}"
        self.class_permission_name = self.openapi_spec_tag = self.resource_name
        super().__init__()

    @property
    def actor(self) -> Actor:
        return current_actor()

    def calls(self) -> dict[str, Call]:
        views = {name: getattr(type(self), name) for name in dir(type(self))}
        return {
            name: view.call
            for name, view in views.items()
            if isinstance(getattr(view, "call", None), Call)
            and name not in self.exclude_route_methods
        }

    def before_reading(self, ids: Data) -> None:
        """Bring up to date what a GET is about to show."""

    def parse(self, schema: type[Schema], body: Data) -> Data:
        instance = instance_of(schema)
        data = load(instance, body)
        check_references(instance, data)
        return data

    def serialise(self, schema: type[Schema], result: Any, many: bool) -> Any:
        return instance_of(schema).dump(result, many=many)

    def response_403(self) -> Response:
        raise forbidden()


def _serve(api: Api, call: Call, handler: Callable[..., Any], path: Data) -> Response:
    check_rate(api.actor)
    if api.actor.is_read_only and call.method != "GET":
        raise forbidden("This token may only read.")
    ids = {name: _path_value(name, value) for name, value in path.items()}
    # The body arrives first, so that a slow upload holds neither a turn nor a connection.
    if call.method != "GET":
        db.session.rollback()
    body = _request_data(call)
    with admitted(api.actor), _queue.turn():
        return _act(api, call, handler, ids, body)


def _path_value(name: str, value: Any) -> Any:
    """A path holds ids, and a date under the name `day`."""
    try:
        return (AnyDay() if name == "day" else Whole()).deserialize(value)
    except ValidationError as error:
        raise not_found() from error


def _act(api: Api, call: Call, handler: Callable[..., Any], ids: Data, body: Data) -> Response:
    key = idempotency.request_key()
    if call.method == "GET":
        api.before_reading(ids)
    elif not call.slow:
        start_writing()
    if key and (earlier := idempotency.earlier_answer(key, body)):
        return _respond_again(api, call, earlier)

    try:
        result = handler(api, **ids, **_data_argument(api, call, body))
    except Problem:
        # Its twin may have acted while this one worked without the turn to write.
        db.session.rollback()
        if key and call.slow and (earlier := idempotency.earlier_answer(key, body)):
            return _respond_again(api, call, earlier)
        raise
    db.session.flush()
    if isinstance(result, Response):
        db.session.commit()
        finish_own_change()
        return result
    page = result if isinstance(result, Page) else Page(result)
    answer = None if isinstance(result, InSteps) else _serialised(api, call, page.rows)

    if key:
        start_writing()
        if call.slow and (earlier := idempotency.earlier_answer(key, body)):
            return _respond_again(api, call, earlier)
        idempotency.store_answer(key, body, answer)
    db.session.commit()
    return _respond(call, _once_finished(api, call, answer, g.get("change_key")), page.headers)


def _respond_again(api: Api, call: Call, earlier: idempotency.StoredAnswer) -> Response:
    return _respond(call, _once_finished(api, call, earlier.body, earlier.change_key), {})


def _once_finished(api: Api, call: Call, answer: Any, change_key: str | None) -> Any:
    """A call that has started a large change answers when the last of its steps is done."""
    if change_key is None:
        return answer
    step_aside()
    finish_change(change_key)
    if answer is not None:
        return answer
    of_steps = answer_of(change_key)
    return _serialised(api, call, call.after_steps(of_steps) if call.after_steps else of_steps)


def _serialised(api: Api, call: Call, result: Any) -> Any:
    return api.serialise(call.gives, result, call.many) if call.gives else result


def _data_argument(api: Api, call: Call, body: Data) -> Data:
    if call.takes is None:
        return {}
    loaded = api.parse(call.takes, body)
    return {"data": _build(call.data_class, loaded) if call.data_class else loaded}


def _build(data_class: Any, loaded: Data) -> Any:
    """The items of a field such as `moves: Sequence[Move]` become dataclasses too."""
    values = dict(loaded)
    for each in fields(data_class):
        is_list = get_origin(each.type) in (list, Sequence)
        if is_list and each.name in loaded and is_dataclass(get_args(each.type)[0]):
            values[each.name] = [_build(get_args(each.type)[0], item) for item in loaded[each.name]]
    return data_class(**values)


def _request_data(call: Call) -> Data:
    if call.upload:
        request.max_content_length = call.upload
        if not call.streams:
            request.get_data()
        return request.args.to_dict()
    if call.takes is None:
        return {}
    if call.method == "GET":
        return _query(call.takes)
    query = request.args.to_dict() if call.method == "DELETE" or not request.get_data() else {}
    if not request.get_data():
        return query
    try:
        body = request.get_json(force=True)
    except (BadRequest, RecursionError) as error:
        raise Problem(400, "BAD_JSON", "The body is not valid JSON.") from error
    if not isinstance(body, dict):
        raise Problem(400, "BAD_JSON", "The body must be a JSON object.")
    _check_nesting(body)
    return query | body


def _check_nesting(body: Data) -> None:
    level: list[Any] = [body]
    for _ in range(MAX_NESTING):
        inner = (
            each
            for outer in level
            for each in (outer.values() if isinstance(outer, dict) else outer)
        )
        level = [each for each in inner if isinstance(each, dict | list)]
    if level:
        raise Problem(400, "BAD_JSON", f"The body is nested more than {MAX_NESTING} deep.")


def _query(takes: type[Schema]) -> Data:
    """As on lists, parameters may come inside `filter`, and an unknown one is a 400."""
    given = listing.json_filter() | {
        name: value for name, value in request.args.items() if name not in ("filter", "range")
    }
    known = {field.data_key or name for name, field in instance_of(takes).fields.items()}
    if unknown := given.keys() - known:
        raise listing.unknown_filter(min(unknown), known)
    return given


def _respond(call: Call, answer: Any, headers: dict[str, str]) -> Response:
    response = jsonify(answer)
    response.status_code = call.status
    response.headers.update(headers)
    return response
