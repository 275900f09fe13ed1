"""The daily backup on either database: its photos, its turn, and the warning when it fails."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import yaml

from aso.foundation.core.database import transaction
from aso.foundation.core.settings import SetupError, load_settings
from aso.operations import daily_backups
from aso.operations.backups import back_up, restore
from aso.operations.doctor import Level, examine
from tests.support.installation import ROOT, instant, new_environment, set_clock
from tests.support.whole_company import contents, fill, opened
from tests.test_backups import query
from tests.test_photo_limits import with_photos

pytestmark = pytest.mark.both_databases


@pytest.fixture
def configure(app, monkeypatch):
    return lambda **new: monkeypatch.setitem(app.config, "ASO", replace(app.config["ASO"], **new))


@pytest.fixture
def folder(app, configure):
    configure(backup_days=2)
    folder = app.config["ASO"].data_dir / "backups"
    # Another test's server may have made today's backup here.
    shutil.rmtree(folder, ignore_errors=True)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def back_up_on(app, day, time_of_day="08:00"):
    set_clock(day, time_of_day)
    with app.app_context():
        daily_backups.back_up_daily()


def stored_photos(folder):
    return sorted(int(path.name.partition("-")[0]) for path in folder.glob("photos/*/*"))


def faults(app):
    with app.app_context():
        return [
            each.text for each in examine() if each.level == Level.FAULT and "backup" in each.text
        ]


def test_a_daily_backup_brings_everything_back_from_a_copy_of_its_folder(company, folder, tmp_path):
    fill(company)
    back_up_on(company.app, "2027-03-01")
    copy = shutil.copytree(folder, tmp_path / "elsewhere") / "daily-2027-03-01.sqlite3"
    assert query(copy, "SELECT length(content) FROM photos") == [(0,), (0,)]
    assert all(path.stat().st_mode & 0o077 == 0 for path in folder.rglob("*.[sj]*"))
    with opened(new_environment(tmp_path / "new")) as restored:
        with restored.app_context():
            restore(copy)
        expected = contents(company.app)
        facts = [fact for fact in expected["facts"] if fact.name != "daily backup"]
        assert contents(restored) == expected | {"logins": [], "facts": facts}


def test_backups_share_a_photo_until_the_last_that_has_it_goes(company, admin, folder, tmp_path):
    _, (kept, deleted) = with_photos(company, 2)
    back_up_on(company.app, "2027-03-01")
    upgrade = folder / "before-upgrade-from-0001.sqlite3"
    upgrade.touch()
    os.utime(upgrade, (instant("2027-03-01").timestamp(),) * 2)
    admin.delete(f"photos/{deleted}")
    back_up_on(company.app, "2027-03-02")
    assert (stored_photos(folder), upgrade.exists()) == ([kept, deleted], True)
    back_up_on(company.app, "2027-03-03")
    assert (stored_photos(folder), upgrade.exists()) == ([kept], False)
    with company.app.app_context():
        back_up(tmp_path / "whole")
    assert query(tmp_path / "whole", "SELECT id, length(content) > 0 FROM photos") == [(kept, 1)]


def test_a_lost_photo_is_noticed_and_copied_again(company, folder, tmp_path):
    _, ids = with_photos(company, 2)
    back_up_on(company.app, "2027-03-01")
    next(folder.glob(f"photos/*/{ids[0]}-*")).write_bytes(b"cut")
    assert "lacks 1 photos" in faults(company.app)[0]
    with opened(new_environment(tmp_path)) as restored:
        with restored.app_context():
            with pytest.raises(SetupError, match="1 of this daily backup's photos"):
                restore(folder / "daily-2027-03-01.sqlite3")
            restore(folder / "daily-2027-03-01.sqlite3", skip_missing_photos=True)
        assert [photo.id for photo in contents(restored)["photos"]] == ids[1:]
    back_up_on(company.app, "2027-03-02")
    assert faults(company.app) == []


def test_a_backup_keeps_no_writer_and_no_second_worker_waiting(company, folder, monkeypatch):
    add_photos, calls = daily_backups.add_photos, []

    def in_the_middle(*arguments):
        calls.append(arguments)
        with ThreadPoolExecutor(1) as others:
            others.submit(company.customer).result()
            others.submit(back_up_on, company.app, "2027-03-01").result()
        add_photos(*arguments)

    monkeypatch.setattr(daily_backups, "add_photos", in_the_middle)
    back_up_on(company.app, "2027-03-01")
    assert len(calls) == 1


def test_the_rows_are_copied_while_another_holds_the_turn_to_write(company, folder):
    def write():
        with company.app.app_context():
            daily_backups._write(daily_backups.backup_folder() / "daily-2027-03-01.sqlite3")

    with company.app.app_context(), transaction(), ThreadPoolExecutor(1) as worker:
        worker.submit(write).result()
    assert query(folder / "daily-2027-03-01.sqlite3", "SELECT count(*) FROM ab_user") == [(1,)]


def test_one_machine_a_day_makes_it_and_again_if_it_is_deleted(company, folder, monkeypatch):
    back_up_on(company.app, "2027-03-01")
    (today := folder / "daily-2027-03-01.sqlite3").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(daily_backups.socket, "gethostname", lambda: "another machine")
        back_up_on(company.app, "2027-03-01")
    assert not today.exists()
    back_up_on(company.app, "2027-03-01")
    assert today.exists()


def test_the_admin_is_warned_until_a_failed_backup_is_made(company, admin, folder, monkeypatch):
    back_up_on(company.app, "2027-03-01")
    assert admin.get("dashboard")["backupWarning"] is None
    full = shutil.disk_usage(folder)._replace(free=1000)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: full)
        with pytest.raises(SetupError, match="free space"):
            back_up_on(company.app, "2027-03-02", "00:01")
    back_up_on(company.app, "2027-03-02", "00:05")
    warning = admin.get("dashboard")["backupWarning"]
    assert (warning["trouble"], warning["lastMadeAt"][:10]) == ("noSpace", "2027-03-01")
    assert "free space" in faults(company.app)[0]
    assert company.clerk("dispatcher").get("dashboard")["backupWarning"] is None
    back_up_on(company.app, "2027-03-02", "00:20")
    assert admin.get("dashboard")["backupWarning"] is None


def test_the_admin_is_warned_when_no_worker_makes_one(company, admin, folder, configure):
    assert admin.get("dashboard")["backupWarning"] is None
    set_clock("2027-03-03")
    assert admin.get("dashboard")["backupWarning"] == {"trouble": "overdue", "lastMadeAt": None}
    back_up_on(company.app, "2027-03-03")
    assert admin.get("dashboard")["backupWarning"] is None
    set_clock("2027-03-11")
    assert admin.get("dashboard")["backupWarning"]["trouble"] == "overdue"
    configure(backup_days=0)
    assert admin.get("dashboard")["backupWarning"] is None


def test_compose_passes_every_setting_and_an_empty_one_has_its_default(tmp_path):
    source = (ROOT / "server/aso/foundation/core/settings.py").read_text()
    names = set(re.findall(r'"(ASO_[A-Z_]+)"', source))
    service = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["aso"]
    assert set(service["environment"]) == names
    assert "backups:/data/backups" in service["volumes"]

    folder = {"ASO_DATA_DIR": str(tmp_path)}
    # An empty address turns these off, so compose must leave an unset one unset.
    off_when_empty = {"ASO_TILE_URL", "ASO_ARES_URL"}
    assert [service["environment"][name] for name in off_when_empty] == [None, None]
    empty = dict.fromkeys(names - off_when_empty, "")
    assert load_settings(empty | folder) == load_settings(folder)
