from dataclasses import dataclass

from marshmallow import fields

from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Choice, Text
from aso.foundation.web.schemas import Schema, shown
from aso.insight.search.queries import GroupName, SearchGroup, search


class SearchRequestSchema(Schema):
    q = Text(load_default=None)


@dataclass(frozen=True)
class SearchRequest:
    q: str | None


class SearchItemSchema(Schema):
    title = fields.String()
    detail = fields.String()
    link = fields.String()


class SearchGroupSchema(Schema):
    group = Choice(GroupName)
    items = shown(SearchItemSchema, many=True)


class SearchApi(Api):
    resource_name = "search"

    @endpoint("GET", takes=SearchRequestSchema, gives=SearchGroupSchema, many=True)
    def read(self, data: SearchRequest) -> list[SearchGroup]:
        """At most four active records a group, of those that the caller may see."""
        return search(self.actor, data.q or "")
