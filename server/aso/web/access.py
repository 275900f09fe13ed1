"""The shape of the rights table, and the questions that a request asks of it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from flask import current_app, g

from aso.core.actor import ADMIN, ANONYMOUS, ANYONE, CUSTOMER, DRIVER, Actor
from aso.core.scope import Rows


@dataclass(frozen=True)
class Grant:
    """What one role may do with one resource. Admins have all rows and fields; others, those listed."""

    actions: Collection[str] = ()
    rows: Rows | None = None
    reads: Collection[str] = ()
    writes: Collection[str] = ()


@dataclass(frozen=True)
class Rights:
    model: type | None = None
    admin: Collection[str] = ()
    driver: Grant = field(default_factory=Grant)
    customer: Grant = field(default_factory=Grant)
    anyone: Collection[str] = ()

    def of(self, role: str) -> Grant:
        grants = {ADMIN: Grant(self.admin), DRIVER: self.driver, CUSTOMER: self.customer, ANYONE: Grant(self.anyone)}
        return grants[role]


def rights() -> Mapping[str, Rights]:
    table: Mapping[str, Rights] = current_app.config["ASO_RIGHTS"]
    return table


def current_actor() -> Actor:
    actor: Actor = g.get("actor", ANONYMOUS)
    return actor


def grant_on(resource: str) -> Grant:
    return rights()[resource].of(current_actor().role)


def visible_rows(role: str) -> dict[type, Rows]:
    return {line.model: rows for line in rights().values() if line.model and (rows := line.of(role).rows)}


def abilities(role: str) -> list[dict[str, str]]:
    granted = [
        {"action": action, "subject": resource}
        for resource, line in rights().items()
        for action in sorted(line.of(role).actions)
    ]
    return [{"action": "read", "subject": "Auth"}, *granted]
