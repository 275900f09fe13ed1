"""Calls about the installation itself, which need no login."""

from flask import current_app
from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Access, Role
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.process_locks import is_any_worker_alive
from aso.foundation.core.settings import settings
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Choice, Moment
from aso.foundation.web.openapi import openapi_document
from aso.foundation.web.schemas import Data, Schema


class HealthSchema(Schema):
    status = fields.String(
        metadata={"description": "ok, or noWorker while jobs and mail wait for a worker."}
    )


class DemoLoginSchema(Schema):
    role = fields.String()
    access = Choice(Access, allow_none=True, dump_default=None)
    email = fields.String()
    password = fields.String()


class InstallationSchema(Schema):
    now = Moment()
    timezone = fields.String()
    tile_url = fields.String()
    needs_setup = fields.Boolean()
    has_samples = fields.Boolean()
    asks_ares = fields.Boolean()
    sends_mail = fields.Boolean()
    company_name = fields.String(allow_none=True)
    demo_logins = fields.List(fields.Nested(DemoLoginSchema))


class SystemApi(Api):
    resource_name = "system"
    route_base = "/api"

    @endpoint("GET", "/health", gives=HealthSchema)
    def health(self) -> Data:
        """Answers 200 when the server can reach its database."""
        db.session.execute(select(table("facts")).limit(1))
        return {"status": "ok" if is_any_worker_alive() else "noWorker"}

    @endpoint("GET", "/installation", gives=InstallationSchema)
    def installation(self) -> Data:
        """What the pages need before anyone logs in."""
        users = table("ab_user")
        has_admin = db.session.scalar(select(users.c.id).where(users.c.role == Role.ADMIN))
        return {
            "now": clock.now(),
            "timezone": settings().timezone.key,
            "tile_url": settings().tile_url,
            "needs_setup": not has_admin,
            "has_samples": settings().has_samples,
            "asks_ares": settings().ares_url is not None,
            "sends_mail": settings().mail_server is not None,
            "company_name": db.session.scalar(select(table("company").c.name)),
            "demo_logins": current_app.config.get("ASO_DEMO_LOGINS", []),
        }

    @endpoint("GET", "/openapi.json")
    def openapi(self) -> Data:
        """This document."""
        return openapi_document(current_app.extensions["appbuilder"].baseviews)
