from dataclasses import dataclass

import pytest

from aso.foundation.core.events import Event, gathering, one_by_one, publish
from aso.wiring import LISTENERS
from aso.work.pickups.events import PickupsChanged
from tests.support.company import weekly


@dataclass(frozen=True)
class Counted(Event):
    number: int


@pytest.fixture
def listen(empty, monkeypatch):
    def listen(kind, *listeners):
        monkeypatch.setitem(LISTENERS, kind, [*LISTENERS.get(kind, ()), *listeners])

    return listen


def test_every_event_has_its_line_in_the_wiring(app):
    events = {kind for kind in Event.__subclasses__() if kind.__module__.startswith("aso.")}
    assert events == {kind for kind, listeners in LISTENERS.items() if listeners}


def test_an_event_waits_until_all_have_heard_the_one_that_caused_it(empty, listen):
    heard = []

    def count_on(event):
        if event.number < 3:
            publish(Counted(event.number + 1))

    listen(Counted, one_by_one(count_on), heard.extend)
    with empty.app_context():
        publish(Counted(1))
    assert [event.number for event in heard] == [1, 2, 3]


def test_a_bulk_change_is_heard_at_once_and_a_failed_one_not_at_all(empty, listen):
    heard = []
    listen(Counted, heard.append)

    def fail():
        with gathering():
            publish(Counted(0))
            raise RuntimeError

    with empty.app_context():
        with pytest.raises(RuntimeError):
            fail()
        with gathering():
            publish(Counted(1))
            with gathering():
                publish(Counted(2))
    assert heard == [[Counted(1), Counted(2)]]


def test_the_last_listener_hears_a_pickups_versions_in_order(company, admin, listen):
    plan = company.plan(rules=weekly(1))
    pickup = company.pickups(plan)[1]
    admin.report(pickup, "cancelled")
    admin.put(f"servicePlans/{plan['id']}", {"quantity": 2})
    heard = []
    listen(
        PickupsChanged,
        one_by_one(lambda event: heard.extend(change.after for change in event.changes)),
    )
    # Reopening it makes its plan change it again, from inside a listener.
    admin.report(pickup, "planned")
    versions = [each.version for each in heard if each.id == pickup["id"]]
    assert (len(versions), versions) == (2, sorted(versions))
