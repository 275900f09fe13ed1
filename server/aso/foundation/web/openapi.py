"""The OpenAPI document, made from the calls and their marshmallow schemas."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from aso.foundation.web.access import rights
from aso.foundation.web.api import Api, Call, Own
from aso.foundation.web.collection import Collection
from aso.foundation.web.errors import ProblemSchema
from aso.foundation.web.fields import Money
from aso.foundation.web.idempotency import HEADER
from aso.foundation.web.schemas import Data, Schema

_LIST_PARAMETERS = {
    "filter": "A JSON object. Each filter also works as a plain parameter. Filters: {filters}.",
    "sort": 'A JSON pair, such as ["id","ASC"].',
    "range": "A JSON pair of the first and the last row, such as [0,24].",
}


def openapi_document(apis: Iterable[Api]) -> Data:
    plugin = MarshmallowPlugin()
    spec = APISpec("ASO", version("aso"), "3.1.0", plugins=[plugin])
    plugin.map_to_openapi_type(Money, "string", "decimal")
    spec.components.security_scheme(
        "jwt", {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"}
    )
    for api in apis:
        for action, call in api.calls().items():
            path = re.sub(r"<(?:int:)?(\w+)>", r"{\1}", f"{api.route_base}{call.path}")
            spec.path(path, operations={call.method.lower(): _operation(api, action, call, path)})
    return spec.to_dict()


def _operation(api: Api, action: str, call: Call, path: str) -> Data:
    gives = _schema(api, call.gives) or {"type": "object"}
    answer = {"type": "array", "items": gives} if call.many else gives
    operation: Data = {
        "operationId": f"{api.resource_name}.{action}",
        "tags": [api.resource_name],
        "security": [] if action in rights()[api.resource_name].anyone else [{"jwt": []}],
        "parameters": [
            _parameter(name, "path", "string" if name == "day" else "integer")
            for name in re.findall(r"{(\w+)}", path)
        ],
        "responses": {
            str(call.status): {"description": "Success", **_content("application/json", answer)},
            "default": {
                "description": "A refusal",
                **_content("application/problem+json", ProblemSchema),
            },
        },
    }
    if summary := getattr(api, action).__doc__:
        operation["summary"] = summary
    if call.upload:
        operation["requestBody"] = {"content": {"application/octet-stream": {}}}
    if call.takes and (call.upload or call.method in ("GET", "DELETE")):
        operation["parameters"].append({"in": "query", "schema": call.takes})
    elif call.takes:
        operation["requestBody"] = _content("application/json", _schema(api, call.takes))
    if call.method == "POST" and api.resource_name != "auth":
        operation["parameters"].append(_parameter(HEADER, "header", "string"))
    if action in ("list", "export") and isinstance(api, Collection):
        filters = ", ".join(sorted(api.known_filters(everything=True)))
        operation["parameters"] += [
            _parameter(name, "query", "string")
            | {"description": text.replace("{filters}", filters)}
            for name, text in _LIST_PARAMETERS.items()
        ]
    return operation


def _schema(api: Api, schema: type[Schema] | None) -> type[Schema] | None:
    return api.schema if schema is Own and isinstance(api, Collection) else schema


def _content(media_type: str, schema: Any) -> Data:
    return {"content": {media_type: {"schema": schema}}}


def _parameter(name: str, place: str, kind: str) -> Data:
    return {"name": name, "in": place, "required": place == "path", "schema": {"type": kind}}
