from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import marshmallow
import pytest
from marshmallow import fields

from aso.foundation.web.schemas import NameSchema, Schema, shown


class Shown(Schema):
    size = fields.Integer()
    ratio = fields.Float()
    is_open = fields.Boolean()
    label = fields.String(dump_default="none")
    as_text = fields.Integer(as_string=True)
    day = fields.Date(attribute="since")
    doubled = fields.Function(lambda _: 2)
    owner = shown(NameSchema, allow_none=True)


@dataclass
class Record:
    size: object
    ratio: object
    since: date


class Pair(NamedTuple):
    is_open: object
    as_text: int


@pytest.mark.parametrize(
    "record",
    [
        Record(size=1, ratio=0.5, since=date(2027, 3, 1)),
        Record(size=True, ratio=1, since=None),
        Pair(is_open=True, as_text=7),
        {"size": "3", "label": None, "owner": {"id": 1, "name": "Eva"}},
        {"owner": None},
        {},
    ],
)
def test_a_record_is_dumped_as_marshmallow_would(record):
    schema = Shown()
    assert repr(schema.dump(record)) == repr(marshmallow.Schema._serialize(schema, record))


def test_a_narrowed_copy_of_a_used_schema_shows_only_its_own_fields():
    whole = NameSchema()
    eva = {"id": 1, "name": "Eva"}
    assert whole.dump(eva) == eva

    class Outer(Schema):
        owner = fields.Nested(whole, only=["id"])

    assert Outer().dump({"owner": eva}) == {"owner": {"id": 1}}
