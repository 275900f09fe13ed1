"""What every resource promises.

A resource's test class inherits this, and says how to make a record.
"""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from aso.app import APIS
from aso.foundation.core.database import db
from aso.foundation.core.problems import Problem
from aso.foundation.web.schemas import load
from aso.rights import RIGHTS
from tests.support.spreadsheets import csv_rows, download, sheet_of

NONSENSE = [None, "", "x" * 6000, "a\x00b", "\ud800", -1, 1.5, 10**30, "1e400", "NaN", True]
NONSENSE += [[], [None], [[1]], {}, {"a": 1}, "0001-01-01", "9999-12-31"]
BAD_QUERIES = [
    {"colour": "red"},
    {"filter": {"colour": "red"}},
    {"filter": "{"},
    {"filter": [1]},
    {"id": "seven"},
    {"sort": ["colour", "ASC"]},
    {"sort": ["id", "UP"]},
    {"range": [5, 1]},
    {"range": [10**30, 10**31]},
]
ROLES = ["Driver", "Customer"]
LESSER_ACCESSES = ["dispatcher", "accountant", "viewer"]


@contextmanager
def counted_queries(app):
    statements = []

    def count(*args):
        statements.append(args[2])

    with app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", count)
    try:
        yield statements
    finally:
        event.remove(engine, "before_cursor_execute", count)


def errors_of(app, schema, change):
    """What a PUT would answer, found without a request. None if the schema takes the change."""
    with app.app_context():
        try:
            load(schema, change, partial=True)
        except Problem as problem:
            return problem.errors
    return None


class ReadContract:
    resource: str
    # Roles other than Admin that see their own rows, and the fields that they must not see.
    hidden_from = {}
    most_queries = 6
    # The accesses that may not read a record that an admin with full access has made.
    closed_to = ()
    # By access, the fields of money that it does not read.
    hidden_from_access = {}

    def make(self, company):
        return company.admin.post(self.resource, self.body(company))

    def make_for(self, company, role):
        """A record and a caller of that role to whom it belongs."""
        raise NotImplementedError

    def url(self, record):
        return f"{self.resource}/{record['id']}"

    def stranger(self, company, role):
        return company.driver() if role == "Driver" else company.login_of(company.work())

    @pytest.mark.both_databases
    def test_pages_and_sorts_as_simple_rest(self, company, admin):
        ids = sorted(self.make(company)["id"] for _ in range(3))
        query = {"filter": {"id": ids}, "sort": ["id", "DESC"]}
        page = admin.send("GET", self.resource, query=query | {"range": [1, 24]})
        assert [record["id"] for record in page.json] == [ids[1], ids[0]]
        assert page.headers["Content-Range"] == f"{self.resource} 1-2/3"
        beyond = admin.send("GET", self.resource, query=query | {"range": [25, 49]})
        assert (beyond.json, beyond.headers["Content-Range"]) == ([], f"{self.resource} */3")
        assert admin.get(self.resource, id=ids[0]) == [admin.get(f"{self.resource}/{ids[0]}")]
        assert admin.get(self.resource, q="no such %_ words") == []

    def test_refuses_a_list_it_does_not_understand(self, admin):
        for query in BAD_QUERIES:
            assert admin.get(self.resource, 400, **query)["code"] == "BAD_PARAMETER", query

    @pytest.mark.both_databases
    @pytest.mark.slow
    def test_no_filter_or_sort_breaks_the_server(self, company, admin):
        record = self.make(company)
        for name in [*record, "q", "fromDate", "tab"]:
            assert admin.send("GET", self.resource, query={"sort": [name, "DESC"]}).status_code in (
                200,
                400,
            )
            for value in (record.get(name), "a\x00b", 10**30, {"a": 1}, [None]):
                assert admin.send(
                    "GET", self.resource, query={"filter": {name: value}}
                ).status_code in (200, 400)

    @pytest.mark.both_databases
    def test_exports_every_match_with_the_fields_that_the_caller_sees(self, company, admin):
        for caller, record in [
            (admin, self.make(company)),
            *(self.make_for(company, r)[::-1] for r in self.hidden_from),
        ]:
            shown = caller.get(self.resource)
            rows = csv_rows(download(caller, f"{self.resource}/export", format="csv"))
            assert [int(row["id"]) for row in rows] == [each["id"] for each in shown]
            assert rows[0].keys() == caller.get(self.url(record)).keys() - {"version"}
            assert (
                sheet_of(download(caller, f"{self.resource}/export", id=record["id"])).max_row == 2
            )

    @pytest.mark.both_databases
    def test_a_missing_record_is_a_problem(self, admin):
        for id in (987654, 10**30):
            response = admin.send("GET", f"{self.resource}/{id}")
            assert (response.status_code, response.mimetype) == (404, "application/problem+json")

    def test_query_count_does_not_grow_with_rows(self, company, admin):
        counts = []
        for more in (1, 4):
            for _ in range(more):
                self.make(company)
            with counted_queries(company.app) as statements:
                admin.get(self.resource)
            counts.append(len(statements))
        assert counts[0] == counts[1] <= self.most_queries

    def test_needs_a_login(self, company):
        record = self.make(company)
        for path in (self.resource, self.url(record)):
            company.anyone.get(path, 401)

    @pytest.mark.both_databases
    @pytest.mark.parametrize("role", ROLES)
    def test_others_rows_are_out_of_sight(self, company, role):
        if role not in self.hidden_from:
            stranger = self.stranger(company, role)
            stranger.get(self.resource, 403)
            stranger.get(self.url(self.make(company)), 403)
            return
        record, _ = self.make_for(company, role)
        stranger = self.stranger(company, role)
        stranger.get(self.url(record), 404)
        assert record["id"] not in stranger.ids(self.resource)
        asked = stranger.send("GET", self.resource, query={"id": record["id"]})
        assert (asked.json, asked.headers["Content-Range"]) == ([], f"{self.resource} */0")

    def test_each_access_reads_all_of_a_record_or_nothing(self, company, admin):
        record = admin.get(self.url(self.make(company)))
        for access in LESSER_ACCESSES:
            clerk, status = company.clerk(access), 403 if access in self.closed_to else 200
            hidden = self.hidden_from_access.get(access, ())
            readable = {name: value for name, value in record.items() if name not in hidden}
            assert (clerk.get(self.url(record), status) == readable) == (status == 200)
            clerk.get(self.resource, status)
            clerk.get("audit", status, resource=self.resource, recordId=record["id"])
            with clerk.send("GET", f"{self.resource}/export", query={"format": "csv"}) as export:
                assert export.status_code == status

    def test_owners_see_their_rows_without_internal_fields(self, company):
        assert set(self.hidden_from) == {
            role for role in ROLES if "read" in RIGHTS[self.resource].of(role).actions
        }
        for role, hidden in self.hidden_from.items():
            record, owner = self.make_for(company, role)
            assert record["id"] in owner.ids(self.resource)
            shown = owner.get(self.url(record))
            assert company.admin.get(self.url(record)).keys() - shown.keys() == hidden
            for name in hidden:
                owner.get(self.resource, 400, filter={name: None})
                owner.get(self.resource, 400, sort=[name, "ASC"])


class EditContract(ReadContract):
    # A valid change to any record.
    edit: dict
    # What roles other than Admin may do to their own rows.
    owner_may = {}
    # The accesses that may make that change, beside full access.
    edited_by = ("dispatcher",)

    def test_put_changes_only_what_it_is_given(self, company, admin):
        before = admin.get(self.url(self.make(company)))
        after = admin.put(self.url(before), self.edit)
        assert after["version"] > before["version"]
        assert (
            after
            == before | self.edit | {"version": after["version"]}
            == admin.get(self.url(before))
        )

    def test_only_its_own_access_changes_or_removes_a_record(self, company, admin):
        for access in LESSER_ACCESSES:
            clerk, record = company.clerk(access), admin.get(self.url(self.make(company)))
            status = 200 if access in self.edited_by else 403
            clerk.post(
                f"{self.resource}/bulk",
                {"action": "update", "ids": [record["id"]], "data": self.edit},
                status,
            )
            clerk.put(self.url(record), self.edit, status)
            if status == 403:
                assert clerk.send("DELETE", self.url(record)).status_code in (403, 405)
                assert admin.get(self.url(record)) == record

    def test_a_whole_record_put_back_changes_nothing(self, company, admin):
        record = admin.get(self.url(self.make(company)))
        assert admin.put(self.url(record), record | {"id": 0}) == record

    def test_an_old_version_is_refused(self, company, admin):
        record = self.make(company)
        current = admin.put(self.url(record), self.edit | {"version": record["version"]})
        assert (
            admin.put(self.url(record), {"version": record["version"]}, 409)["code"]
            == "STALE_VERSION"
        )
        assert admin.get(self.url(record)) == current

    def schema(self):
        return next(api for api in APIS if api.resource_name == self.resource).schema()

    def read_only(self):
        return {field.data_key for field in self.schema().fields.values() if field.dump_only}

    def test_read_only_fields_are_ignored_whatever_they_hold(self, company, admin):
        record = admin.get(self.url(self.make(company)))
        for value in NONSENSE:
            assert admin.put(self.url(record), dict.fromkeys(self.read_only(), value)) == record

    @pytest.mark.both_databases
    @pytest.mark.slow
    def test_bad_input_names_its_field_and_changes_nothing(self, company, admin):
        record = admin.get(self.url(self.make(company)))
        assert admin.refused(self.url(record), {"colour": "red"}, "PUT") == {
            "colour": "unknownField"
        }
        for broken in (b"{", b"[1]", b"[" * 100_000, b"\xff"):
            assert admin.expect(400, "PUT", self.url(record), data=broken)["code"] == "BAD_JSON"
        schema = self.schema()
        for name in sorted(record.keys() - self.read_only() - {"version", "isActive"}):
            refusals = []
            for value in NONSENSE:
                errors = errors_of(company.app, schema, {name: value})
                # One request shows that a refusal by the schema reaches the caller.
                if not errors or not refusals:
                    response = admin.send("PUT", self.url(record), {name: value})
                    if response.status_code == 200:
                        assert not errors, (name, value)
                        record = response.json
                        continue
                    assert response.status_code == 422, (name, value, response.text)
                    errors = response.json["errors"]
                refusals.append(errors)
                assert all(" " not in key for key in errors.values())
                assert errors.keys() & {name, "validTo", "toDate", "lat", "lon"}, (name, value)
            assert admin.get(self.url(record)) == record

    @pytest.mark.both_databases
    def test_bulk_update_is_all_or_nothing(self, company, admin):
        records = [admin.get(self.url(self.make(company))) for _ in range(2)]
        ids = [record["id"] for record in records]
        admin.post(
            f"{self.resource}/bulk",
            {"action": "update", "ids": [*ids, 987654], "data": self.edit},
            404,
        )
        assert [admin.get(self.url(record)) for record in records] == records
        done = admin.call(
            f"{self.resource}/bulk", {"action": "update", "filter": {"id": ids}, "data": self.edit}
        )
        assert done == {"ids": ids}
        assert all(admin.get(self.url(record)).items() >= self.edit.items() for record in records)

    @pytest.mark.parametrize("role", ROLES)
    def test_other_roles_write_only_what_is_theirs_to_write(self, company, admin, role):
        record, owner = (
            self.make_for(company, role) if role in self.hidden_from else (self.make(company), None)
        )
        before, stranger = admin.get(self.url(record)), self.stranger(company, role)
        for method, body in (("PUT", self.edit), ("DELETE", None)):
            is_allowed = method in self.owner_may.get(role, ())
            assert stranger.send(method, self.url(record), body).status_code in (
                (404,) if is_allowed else (403, 405)
            )
            if owner and not is_allowed:
                assert owner.send(method, self.url(record), body).status_code in (403, 405)
        stranger.post(
            f"{self.resource}/bulk",
            {"action": "update", "ids": [record["id"]], "data": self.edit},
            403,
        )
        assert admin.get(self.url(record)) == before


class Contract(EditContract):
    required: set
    # If not those that edit it.
    created_by = None

    def body(self, company):
        raise NotImplementedError

    def test_create_returns_the_record(self, company, admin):
        body = self.body(company)
        created = admin.post(self.resource, body)
        assert created == admin.get(self.url(created))
        assert {
            name: created[name] for name in body.keys() & created.keys()
        }.items() <= body.items()

    def test_required_fields_are_named(self, admin):
        assert admin.refused(self.resource, {}) == dict.fromkeys(self.required, "required")

    @pytest.mark.both_databases
    def test_a_repeated_post_acts_once(self, company, admin):
        body, key = self.body(company), {"Idempotency-Key": "once"}
        first = admin.post(self.resource, body, headers=key)
        ids = admin.ids(self.resource)
        assert admin.post(self.resource, body, headers=key) == first
        assert (
            admin.post(self.resource, body | self.edit, 422, headers=key)["code"]
            == "IDEMPOTENCY_KEY_REUSED"
        )
        assert admin.ids(self.resource) == ids

    @pytest.mark.parametrize("role", ROLES)
    def test_other_roles_cannot_create_for_someone_else(self, company, role):
        stranger = self.stranger(company, role)
        stranger.post(
            self.resource,
            self.body(company),
            422 if "POST" in self.owner_may.get(role, ()) else 403,
        )

    def test_only_its_own_access_creates_a_record(self, company):
        for access in LESSER_ACCESSES:
            is_allowed = access in (self.edited_by if self.created_by is None else self.created_by)
            company.clerk(access).post(
                self.resource, self.body(company), 201 if is_allowed else 403
            )

    @pytest.mark.both_databases
    def test_delete_returns_the_record_and_deactivation_can_be_undone(self, company, admin):
        record = self.make(company)
        deleted = admin.delete(self.url(record))
        assert deleted["id"] == record["id"]
        if "isActive" in record:
            assert record["id"] not in admin.ids(self.resource)
            assert (
                admin.ids(self.resource, isActive=False)
                == admin.ids(self.resource, id=record["id"])
                == [record["id"]]
            )
            admin.call(f"{self.resource}/bulk", {"action": "restore", "ids": [record["id"]]})
            assert admin.get(self.url(record))["isActive"]
