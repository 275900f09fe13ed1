"""The shape of the rights table, and the questions that a request asks of it."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass

from flask import current_app, g
from sqlalchemy import ColumnElement, true

from aso.foundation.core.actor import ANONYMOUS, Access, Actor, Permission, Profile
from aso.foundation.core.scope import Rows, no_rows


class AllBut:
    """Every field, less the ones named."""

    def __init__(self, *names: str) -> None:
        self.names = frozenset(names)

    def __contains__(self, name: object) -> bool:
        return name not in self.names


Fields = Collection[str] | AllBut
ALL_FIELDS = AllBut()


def all_rows(_: Actor) -> ColumnElement[bool]:
    return true()


@dataclass(frozen=True)
class Grant:
    """What one kind of caller may do with one resource. By default, nothing."""

    actions: Collection[str] = ()
    rows: Rows = no_rows
    reads: Fields = ()
    writes: Fields = ()
    # Those of its rows that it may also change.
    writable_rows: Rows = all_rows


def office(
    actions: Collection[str],
    *,
    rows: Rows = all_rows,
    reads: Fields = ALL_FIELDS,
    writes: Fields = ALL_FIELDS,
    writable_rows: Rows = all_rows,
) -> Grant:
    """A grant that has every row and field, unless it says otherwise."""
    return Grant(actions, rows=rows, reads=reads, writes=writes, writable_rows=writable_rows)


@dataclass(frozen=True)
class Rights:
    """A line of the table. Every query of its `model` is narrowed to the caller's rows."""

    model: type | None = None
    # For each of the four below that is not given.
    office: Grant | None = None
    full: Grant | None = None
    dispatcher: Grant | None = None
    accountant: Grant | None = None
    viewer: Grant | None = None
    driver: Grant = Grant()
    customer: Grant = Grant()
    anyone: Collection[str] = ()

    def of(self, profile: Profile) -> Grant:
        if profile == Profile.ANYONE:
            return Grant(self.anyone)
        own: Grant | None = getattr(self, profile.lower())
        return own or self.office or Grant()


@dataclass(frozen=True)
class Ability:
    action: str
    subject: str


@dataclass(frozen=True)
class WriteLimit:
    """A resource of which the caller may set only some fields, perhaps just in their own row."""

    subject: str
    only_fields: list[str] | None
    but_fields: list[str]
    is_own_row_only: bool


def rights() -> Mapping[str, Rights]:
    table: Mapping[str, Rights] = current_app.config["ASO_RIGHTS"]
    return table


def permissions_of(profile: Profile) -> frozenset[Permission]:
    return frozenset(current_app.config["ASO_PERMISSIONS"][profile])


def accesses_with(permission: Permission) -> list[Access]:
    return [access for access in Access if permission in permissions_of(Profile(access))]


def current_actor() -> Actor:
    actor: Actor = g.get("actor", ANONYMOUS)
    return actor


def grant_on(resource: str) -> Grant:
    return rights()[resource].of(current_actor().profile)


def may(action: str, resource: str) -> bool:
    return action in grant_on(resource).actions


def has_all(fields: Container[str]) -> bool:
    return isinstance(fields, AllBut) and not fields.names


def visible_rows(profile: Profile) -> dict[type, Rows | None]:
    """For each model that has a line. None stands for all rows, which need no condition."""
    granted = {line.model: line.of(profile).rows for line in rights().values() if line.model}
    return {model: None if rows is all_rows else rows for model, rows in granted.items()}


def abilities(profile: Profile) -> list[Ability]:
    granted = [Ability("read", "Auth")]
    for resource, line in rights().items():
        granted += [Ability(action, resource) for action in sorted(line.of(profile).actions)]
    return granted


def write_limits(profile: Profile) -> list[WriteLimit]:
    limits = []
    for resource, line in rights().items():
        grant = line.of(profile)
        if {"create", "update"} & set(grant.actions) and not has_all(grant.writes):
            limit = WriteLimit(
                subject=resource,
                only_fields=None if isinstance(grant.writes, AllBut) else sorted(grant.writes),
                but_fields=sorted(grant.writes.names) if isinstance(grant.writes, AllBut) else [],
                is_own_row_only=grant.writable_rows is not all_rows,
            )
            limits.append(limit)
    return limits
