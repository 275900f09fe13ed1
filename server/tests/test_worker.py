"""The worker's process: its life beside a server's, and alone on another machine."""

import os
import signal
from pathlib import Path

import pytest

from aso.foundation.core.database import db, transaction
from aso.foundation.core.models import Fact
from aso.foundation.jobs.models import Job
from benchmarks.measure import children_of
from tests.support.installation import MONDAY
from tests.support.server import aso, eventually, running
from tests.test_faults import own, start  # noqa: F401 (a fixture)

pytestmark = pytest.mark.slow


@pytest.fixture
def hauler(own):  # noqa: F811
    service = own.service()
    own.crew([service])
    for _ in range(12):
        own.order(own.work(service=service))
    return own


def stored(company, job_id):
    with company.app.app_context():
        job = db.session.get_one(Job, job_id)
        return job.status, job.attempts


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def planning_processes(server):
    """The worker's id and its planner's, once it has one."""

    def found():
        return [(pid, child) for pid in server.children() for child in children_of(pid)]

    eventually(found)
    return found()[0]


@pytest.mark.both_databases
def test_a_job_outlives_its_worker_and_its_server_and_no_process_outlives_the_server(hauler):
    with running(hauler.environment) as server:
        job = start(hauler, server, "routes/plan", {"date": MONDAY, "seconds": 120})
        worker, planner = planning_processes(server)
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: stored(hauler, job) == ("running", 2) and not is_alive(planner))
        assert server.call("health") == {"status": "ok"}
        processes = [*planning_processes(server), *server.children()]
        os.killpg(server.process.pid, signal.SIGTERM)
        assert server.process.wait() == 0
    assert stored(hauler, job) == ("queued", 1)

    with running(hauler.environment) as server:
        processes += [*planning_processes(server), *server.children()]
        server.process.kill()
        eventually(lambda: not any(map(is_alive, processes)))
    assert stored(hauler, job) == ("queued", 1)
    assert hauler.anyone.get("health") == {"status": "noWorker"}


@pytest.mark.postgres_only
def test_a_worker_on_another_machine_needs_only_the_database_and_the_settings(hauler, tmp_path):
    with running(hauler.environment) as server:
        pass
    elsewhere = hauler.environment | {"ASO_DATA_DIR": str(tmp_path / "elsewhere")}
    refused = aso(elsewhere, "worker")
    assert refused.stderr == "Error: A worker needs the server's ASO_SECRET_KEY.\n"

    elsewhere["ASO_SECRET_KEY"] = hauler.app.config["ASO"].secret_key
    elsewhere["ASO_PUBLIC_URL"] = server.url
    with running(elsewhere, "worker") as worker:
        job = hauler.admin.post("routes/plan", {"date": MONDAY, "seconds": 1}, 202)["id"]
        eventually(lambda: stored(hauler, job) == ("done", 1))
        assert hauler.anyone.get("health") == {"status": "ok"}

        with hauler.app.app_context(), transaction():
            db.session.get_one(Fact, "settings of the server").value = '{"other": "settings"}'
        assert worker.process.wait(60) == 1
    assert not (tmp_path / "elsewhere/backups").exists()


def test_sqlite_has_no_second_worker(tmp_path):
    refused = aso({"ASO_DATA_DIR": str(tmp_path)}, "worker")
    assert (refused.returncode, "ASO_DATABASE_URL" in refused.stderr) == (1, True)
