import json

import pytest

from tests.support.company import weekly
from tests.support.installation import CASES

SCHEDULES = json.loads((CASES / "schedules.json").read_bytes())
each_case = pytest.mark.parametrize("case", SCHEDULES, ids=[case["name"] for case in SCHEDULES])


def preview(admin, rules, first, last):
    return admin.call("servicePlans/preview", {"rules": rules, "fromDate": first, "toDate": last})


@each_case
def test_preview(admin, case):
    for closure in case.get("closures", ()):
        admin.post("closures", closure)
    period = {"fromDate": case["fromDate"], "toDate": case["toDate"]}
    shown = admin.call("servicePlans/preview", case["plan"] | period)
    assert shown["dates"] == case["dates"]
    assert shown["warnings"] == case.get("warnings", [])


@each_case
def test_stored_and_projected_pickups_agree_with_the_preview(company, admin, case):
    company.go_to(case["fromDate"])
    plan = company.plan(**case["plan"])
    for closure in case.get("closures", ()):
        admin.post("closures", closure)
    period = {"fromDate": case["fromDate"], "toDate": case["toDate"]}
    assert admin.get("calendar", **period) == [
        {"date": day, "kind": "periodic", "count": 1} for day in case["dates"]
    ]
    company.go_to(case["toDate"])
    assert company.dates(plan, **period) == case["dates"]


def test_the_last_weekday_of_a_month(admin):
    rules = [{"every": "month", "ordinal": -1, "weekdays": [3]}]
    assert preview(admin, rules, "2027-02-01", "2027-03-31")["dates"] == [
        "2027-02-24",
        "2027-03-31",
    ]


def test_a_season_may_span_new_year(admin):
    rules = [{"every": "month", "dayOfMonth": 1, "season": {"from": "11-01", "to": "02-01"}}]
    dates = preview(admin, rules, "2027-10-01", "2028-04-01")["dates"]
    assert dates == ["2027-11-01", "2027-12-01", "2028-01-01", "2028-02-01"]


@pytest.mark.parametrize(
    ("rule", "path", "key"),
    [
        ({"every": "week"}, "weekdays", "required"),
        ({"every": "week", "weekdays": [8]}, "weekdays.0", "tooLarge"),
        ({"every": "week", "weekdays": [1], "interval": 2}, "interval", "notForThisRule"),
        ({"every": "nWeeks", "weekdays": [1], "interval": 2}, "anchor", "required"),
        ({"every": "month", "weekdays": [1], "ordinal": 0}, "ordinal", "choice"),
        ({"every": "dates", "dates": ["2027-02-30"]}, "dates.0", "date"),
        (
            {"every": "week", "weekdays": [1], "season": {"from": "13-01", "to": "01-01"}},
            "season.from",
            "monthDay",
        ),
        ({"every": "year"}, "every", "choice"),
    ],
)
def test_a_bad_rule_is_named(company, admin, rule, path, key):
    assert admin.refused("servicePlans", company.work() | {"rules": [rule]}) == {
        "rules": key,
        f"rules.0.{path}": key,
    }


def test_a_period_has_a_limit(admin):
    body = {"rules": weekly(1), "fromDate": "2000-01-01", "toDate": "2099-01-01"}
    assert admin.refused("servicePlans/preview", body) == {"toDate": "periodTooLong"}
    assert admin.get("calendar", 422, fromDate="2027-01-01", toDate="2029-01-01")["errors"] == {
        "toDate": "periodTooLong"
    }
