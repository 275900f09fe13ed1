from marshmallow import fields

from aso.foundation.jobs.api import JobSchema
from aso.foundation.web.fields import Moment, Verbatim
from aso.foundation.web.schemas import Schema, shown


class MapDownloadSchema(Schema):
    url = Verbatim(max_length=2000, required=True)


class BoxSchema(Schema):
    south = fields.Float()
    west = fields.Float()
    north = fields.Float()
    east = fields.Float()


class RoadMapSchema(Schema):
    source = fields.String(metadata={"description": "The extract's file name or address."})
    built_at = Moment()
    area = shown(BoxSchema)
    road_km = fields.Integer()
    addresses = fields.Integer()
    places_cropped_off = fields.Integer(
        metadata={"description": "Places and depots that building again would take in."}
    )
    places_beyond_extract = fields.Integer()
    yards_outside = fields.Integer(metadata={"description": "Their routes are straight lines."})
    can_rebuild = fields.Boolean(metadata={"description": "This server still has the extract."})


class RoadsSchema(Schema):
    has_outside_server = fields.Boolean(metadata={"description": "ASO_OSRM_URL is set, and wins."})
    is_serving = fields.Boolean(metadata={"description": "ASO's own OSRM runs on this map."})
    map = shown(RoadMapSchema, allow_none=True)
    job = shown(JobSchema, allow_none=True)
    suggested_url = fields.String()
    max_bytes = fields.Integer()
    free_bytes = fields.Integer(metadata={"description": "What the disk has room for."})
