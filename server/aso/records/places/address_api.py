from collections.abc import Sequence
from dataclasses import dataclass

from marshmallow import fields
from sqlalchemy import func, select

from aso.foundation.core.database import db, start_writing
from aso.foundation.jobs.api import FileName, FileNameSchema, JobSchema, store_upload
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.foundation.jobs.uploads import content_of
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.fields import Verbatim
from aso.foundation.web.listing import Condition
from aso.foundation.web.schemas import Data, RecordSchema, Schema, shown
from aso.records.places import register
from aso.records.places.addresses import suggestions
from aso.records.places.directory import loaded_sources
from aso.records.places.locating import LocatingResult, locate_places
from aso.records.places.models import MAP, AddressEdition, AddressMatch, Place, ShownAddress, Source
from aso.records.places.schemas import PlaceSummarySchema


class AddressRequestSchema(Schema):
    q = Verbatim(required=True)


@dataclass(frozen=True)
class AddressRequest:
    q: str


class RegisteredAddressSchema(Schema):
    street = fields.String()
    city = fields.String()
    part = fields.String()
    postal_code = fields.String()
    lat = fields.Float()
    lon = fields.Float()
    source = fields.Enum(Source, by_value=True)


class RegisterSchema(Schema):
    towns = fields.Integer()
    has_map_addresses = fields.Boolean()


@dataclass(frozen=True)
class Register:
    towns: int
    has_map_addresses: bool


class AddressMatchSchema(RecordSchema):
    place = shown(PlaceSummarySchema)
    candidates = shown(RegisteredAddressSchema, many=True)


class LoadingResult(LocatingResult):
    addresses: int


@job_kind
def load_addresses(run: Run) -> LoadingResult:
    content = content_of(run.arguments["uploadId"])
    count = register.load_register(content, lambda share: run.report(0.8 * share))
    located = locate_places(run.actor, lambda share: run.report(0.8 + 0.2 * share))
    return LoadingResult(addresses=count, **located)


@job_kind
def locate(run: Run) -> LocatingResult:
    return locate_places(run.actor, run.report)


class AddressApi(Api):
    resource_name = "addresses"

    @endpoint("GET", takes=AddressRequestSchema, gives=RegisteredAddressSchema, many=True)
    def suggest(self, data: AddressRequest) -> list[ShownAddress]:
        return suggestions(data.q)

    @endpoint("GET", "/register", gives=RegisterSchema)
    def read(self) -> Register:
        towns = select(func.count()).where(
            AddressEdition.is_current, AddressEdition.town_code != MAP
        )
        return Register(
            towns=db.session.scalar(towns) or 0, has_map_addresses=Source.MAP in loaded_sources()
        )

    @endpoint(
        "POST",
        "/register",
        takes=FileNameSchema,
        gives=JobSchema,
        status=202,
        upload=register.MAX_BYTES,
        slow=True,
    )
    def load(self, data: FileName) -> Job:
        """Loads a RÚIAN file, the body, and then locates places by it."""
        upload_id = store_upload(data).id
        start_writing()
        return start_job(self.actor, load_addresses, {"uploadId": upload_id})

    @endpoint("POST", "/locate", gives=JobSchema, status=202)
    def locate(self) -> Job:
        """Locates the places without coordinates.

        The job's result counts located, doubtful and notFound.
        """
        return start_job(self.actor, locate, {})


class AddressMatchApi(Collection[AddressMatch]):
    """A match leaves the list when its place gets coordinates."""

    resource_name = "addressMatches"
    model = AddressMatch
    schema = AddressMatchSchema
    searched_relations = ("place",)

    def default_conditions(self, asked: Data) -> Sequence[Condition]:
        return [AddressMatch.place.has(Place.is_active & Place.lat.is_(None))]
