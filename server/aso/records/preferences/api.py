from collections.abc import Sequence
from dataclasses import dataclass

from marshmallow import validate
from sqlalchemy import delete, select

from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.foundation.core.scope import unscoped
from aso.foundation.core.text import czech_sort_key
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Text
from aso.foundation.web.schemas import Schema
from aso.records.preferences.models import Bookmark

MAX_BOOKMARKS = 100


class LinkSchema(Schema):
    # A path inside ASO, never another site.
    link = Text(2000, required=True, validate=validate.Regexp(r"/\w[!-~]*$", error="invalid"))


@dataclass(frozen=True)
class Link:
    link: str


class BookmarkSchema(LinkSchema):
    title = Text(required=True)


@dataclass(frozen=True)
class NewBookmark:
    link: str
    title: str


class BookmarkApi(Api):
    """Each call answers with all of the caller's bookmarks."""

    resource_name = "bookmarks"

    @endpoint("GET", gives=BookmarkSchema, many=True)
    def read(self) -> Sequence[Bookmark]:
        return self._own()

    @endpoint("POST", takes=BookmarkSchema, gives=BookmarkSchema, many=True, status=201)
    def create(self, data: NewBookmark) -> Sequence[Bookmark]:
        if len(self._own()) >= MAX_BOOKMARKS:
            raise invalid("link", "tooMany")
        with unscoped():
            db.session.merge(Bookmark(user_id=self.actor.id, link=data.link, title=data.title))
        return self._own()

    @endpoint("DELETE", takes=LinkSchema, gives=BookmarkSchema, many=True)
    def delete(self, data: Link) -> Sequence[Bookmark]:
        with unscoped():
            db.session.execute(delete(Bookmark).filter_by(user_id=self.actor.id, link=data.link))
        return self._own()

    @unscoped()
    def _own(self) -> Sequence[Bookmark]:
        own = db.session.scalars(select(Bookmark).filter_by(user_id=self.actor.id))
        return sorted(own, key=lambda bookmark: czech_sort_key(bookmark.title))
