import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic import command
from alembic.autogenerate import render_python_code
from alembic.operations.ops import CreateTableOp, UpgradeOps
from sqlalchemy import func, inspect, select, text
from sqlalchemy.exc import IntegrityError

from aso.app import create_app
from aso.foundation.core import database
from aso.foundation.core.columns import OneOf
from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import alembic_config, migrate
from aso.foundation.core.models import model_of
from aso.foundation.core.settings import SetupError, load_settings
from aso.records.audit.fields import HISTORIES
from aso.records.customers.models import Customer, CustomerPlace
from tests.support.caller import Caller
from tests.support.whole_company import opened
from tests.test_backups import RELEASES, query, unpack


@pytest.mark.both_databases
def test_the_migrations_match_the_models(app):
    with app.app_context():
        command.check(alembic_config())


@pytest.mark.both_databases
def test_each_enum_has_a_constraint_with_just_its_values(app):
    """After changing an enum, call `limit_values` in a migration."""
    with app.app_context():
        stored = inspect(db.session.connection())
        for table in db.metadata.sorted_tables:
            wanted = {
                f"ck_{table.name}_{column.name}": set(column.type.enum)
                for column in table.c
                if isinstance(column.type, OneOf)
            }
            found = {
                each["name"]: set(re.findall(r"'(\w+)'", each["sqltext"]))
                for each in stored.get_check_constraints(table.name)
            }
            assert found == wanted


def test_a_new_tables_migration_has_each_enums_constraint_once(app):
    """PostgreSQL refuses a second one of the same name."""
    creating = CreateTableOp.from_table(db.metadata.tables["depots"])
    code = render_python_code(UpgradeOps([creating]))
    assert code.count("name='ck_depots_kind'") == 1


@pytest.mark.both_databases
def test_a_state_that_no_enum_has_is_refused(company):
    company.order()
    with company.app.app_context(), pytest.raises(IntegrityError), transaction():
        db.session.execute(text("UPDATE pickups SET state = 'lost'"))


def test_a_history_names_only_attributes_that_its_model_has(app):
    # An action notes how many photos there are, a share, from when a round changes, and a
    # customer's files and merges.
    noted = {"pickups": {"photos", "fixed_kg"}, "rounds": {"effective_from"}}
    noted |= {"weighings": {"photos"}, "customers": {"attachment", "merged_from"}}
    for table_name, history in HISTORIES.items():
        named = {*history.fields, *history.secrets} - noted.get(table_name, set())
        assert named <= set(inspect(model_of(table_name)).attrs.keys())


@pytest.mark.both_databases
def test_foreign_keys_hold(empty):
    with empty.app_context(), pytest.raises(IntegrityError), transaction():
        db.session.add(CustomerPlace(customer_id=987654, pickup_place_id=987654))


@pytest.mark.both_databases
def test_sqlite_runs_in_wal_mode(tmp_path):
    with create_app(load_settings({"ASO_DATA_DIR": str(tmp_path)})).app_context():
        assert db.session.scalar(text("PRAGMA journal_mode")) == "wal"
        db.session.remove()
        db.engine.dispose()
    assert sqlite3.sqlite_version_info >= (3, 35), "RETURNING is needed"


@pytest.mark.both_databases
def test_a_reader_sees_the_data_as_it_was_when_it_began_and_a_writer_as_it_is(company):
    count = select(func.count(Customer.id))
    with company.app.app_context(), ThreadPoolExecutor(1) as elsewhere:
        assert db.session.scalar(count) == 0
        elsewhere.submit(company.admin.post, "customers", {"customerName": "X"}).result()
        assert db.session.scalar(count) == 0
        with transaction():
            assert db.session.scalar(count) == 1


@pytest.mark.both_databases
def test_a_busy_database_answers_503_to_writers_and_still_serves_readers(
    company, environment, monkeypatch
):
    monkeypatch.setattr(database, "WRITE_WAIT_SECONDS", 0.05)
    impatient_app = create_app(load_settings(environment))
    impatient = Caller(impatient_app, company.admin.session)
    with company.app.app_context(), transaction():
        assert impatient.post("customers", {"customerName": "X"}, 503)["code"] == "DATABASE_BUSY"
        assert impatient.get("customers") == []
    with impatient_app.app_context():
        db.engine.dispose()


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ASO_DATABASE_URL", "mysql://x"),
        ("ASO_DATABASE_URL", "postgresql://user:secret/x"),
        ("ASO_TIMEZONE", "Prague"),
        ("ASO_SECRET_KEY", "abc"),
        ("ASO_PUBLIC_URL", "x.cz"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    with pytest.raises(SetupError, match=name):
        load_settings({"ASO_DATA_DIR": str(tmp_path), name: value})


@pytest.mark.both_databases
def test_each_installation_generates_a_private_secret(tmp_path):
    first, again, other = (
        load_settings({"ASO_DATA_DIR": str(tmp_path / name)}).secret_key for name in "aab"
    )
    assert first == again != other
    assert (tmp_path / "a/secret").stat().st_mode & 0o077 == 0


def test_an_upgrade_that_copies_a_table_hands_out_no_id_again(tmp_path):
    stored = unpack(RELEASES[0], tmp_path / "aso.sqlite3")
    query(stored, "UPDATE sqlite_sequence SET seq = 900 WHERE name = 'invoices'")
    with opened({"ASO_DATA_DIR": str(tmp_path)}) as app, app.app_context():
        migrate()
        assert db.session.scalar(text("PRAGMA foreign_keys")) == 1
    assert query(stored, "SELECT seq FROM sqlite_sequence WHERE name = 'invoices'") == [(900,)]
