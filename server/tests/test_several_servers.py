"""Two real servers on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from aso.foundation.core.database import db
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.queue import create_queue, open_queue
from tests.support.company import weekly
from tests.support.installation import MONDAY, new_environment, set_clock
from tests.support.server import Refusal, eventually, running_together
from tests.support.whole_company import opened
from tests.test_serving import listen, next_message


@pytest.mark.postgres_only
@pytest.mark.slow
def test_two_servers_behave_as_one(company, books, environment, tmp_path):
    plans = [company.plan(rules=weekly(1, 2, 3, 4, 5)) for _ in range(20)]
    books.done()
    day, secret = "2027-03-29", {"ASO_SECRET_KEY": company.app.config["ASO"].secret_key}
    environments = [environment | secret | {"ASO_DATA_DIR": str(tmp_path / name)} for name in "ab"]
    with running_together(environments, day) as (first, second):
        set_clock(day)
        token = first.token("admin@example.com")

        eventually(lambda: len(company.admin.get("pickups", date="2027-05-21")) == len(plans))
        dates = company.dates(plans[0])
        assert len(dates) == len(set(dates)) > 55

        with listen(first, token=token) as here, listen(second, token=token) as there:
            for server in (first, second):
                order = server.call(
                    "serviceUsings", company.work() | {"date": day, "isExpress": True}, token
                )
                assert (
                    next_message(here)["pickupId"]
                    == next_message(there)["pickupId"]
                    == order["pickupId"]
                )

            job = second.call("invoices/run", {"toDate": MONDAY}, token)
            eventually(lambda: first.call(f"jobs/{job['id']}", token=token)["status"] == "done")
            with company.app.app_context():
                assert (
                    db.session.get_one(Job, job["id"]).attempts
                    == len(company.admin.get("invoices"))
                    == 1
                )

            first.call("auth/logout", {}, token)
            with pytest.raises(ConnectionClosed):
                next_message(there)
        with pytest.raises(Refusal, match="UNAUTHORIZED"):
            second.call("users", token=token)

        def guess(server):
            with pytest.raises(Refusal) as refusal:
                server.token("admin@example.com", "a wrong one")
            return refusal.value.status

        with ThreadPoolExecutor(2) as pool:
            assert sorted(pool.map(guess, [first, second] * 6)) == [401] * 10 + [429] * 2


@pytest.mark.postgres_only
def test_workers_that_start_together_both_get_their_queue(tmp_path):
    with opened(new_environment(tmp_path)) as app, ThreadPoolExecutor(4) as pool:

        def start(_):
            with app.app_context():
                create_queue()
                return open_queue(print)

        for queue in list(pool.map(start, range(4))):
            assert queue.pending_count() == 0
            queue.storage.close()
