import io

import pytest
from PIL import Image

_ORIENTATION, _CAMERA = 0x0112, 0x0110


def picture(size=(40, 30), format="JPEG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "green").save(file, format, **options)
    return file.getvalue()


def call(company, caller, method, path, **options):
    headers = {"Authorization": f"Bearer {caller.session['accessToken']}"} | options.pop(
        "headers", {}
    )
    return company.app.test_client().open(f"/api/{path}", method=method, headers=headers, **options)


def upload(company, caller, pickup, content, **options):
    return call(company, caller, "POST", f"photos?pickupId={pickup['id']}", data=content, **options)


@pytest.fixture
def reported(company):
    driver = company.driver()
    pickup = company.order(driver=driver)
    driver.post(f"pickups/{pickup['id']}/states", {"state": "done"})
    return driver, pickup


def test_a_photo_is_turned_upright_shrunk_and_stripped(company, reported):
    exif = Image.Exif()
    exif.update({_ORIENTATION: 6, _CAMERA: "secret"})
    content = picture((3200, 2400), exif=exif, comment="secret") + b"secret"
    answer = call(
        company, company.admin, "GET", f"photos/{upload(company, *reported, content).json['id']}"
    )
    assert (answer.mimetype, Image.open(io.BytesIO(answer.data)).size) == (
        "image/jpeg",
        (1200, 1600),
    )
    assert b"secret" not in answer.data


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<svg onload='alert(1)'/>",
        picture((400, 300))[:700],
        picture(format="GIF"),
        picture((5100, 5000), "PNG"),
    ],
    ids=["empty", "svg", "cut short", "gif", "huge"],
)
def test_what_is_not_a_photo_is_refused(company, reported, content):
    answer = upload(company, *reported, content)
    assert (answer.status_code, answer.json["errors"]) == (422, {"file": "notAPhoto"})


def test_only_admins_that_driver_and_that_customer_see_a_photo(company, reported):
    driver, pickup = reported
    id = upload(company, driver, pickup, picture()).json["id"]
    customer, neighbour = (
        company.login_of(pickup),
        company.login_of(company.work(place={"id": pickup["pickupPlaceId"]})),
    )
    callers = company.admin, driver, customer, neighbour, company.driver()
    assert [call(company, caller, "GET", f"photos/{id}").status_code for caller in callers] == [
        200
    ] * 3 + [404] * 2
    assert [entry["photoIds"] for entry in customer.get(f"pickups/{pickup['id']}/states")] == [[id]]


def test_a_photo_sent_again_is_kept_once_and_a_report_takes_five(company, reported):
    again = [
        upload(company, *reported, picture(), headers={"Idempotency-Key": "a"}).json
        for _ in range(2)
    ]
    assert again[0] == again[1]
    assert [upload(company, *reported, picture()).status_code for _ in range(5)] == [201] * 4 + [
        409
    ]


def test_a_photo_needs_a_report_of_the_callers_own(company, reported):
    driver, pickup = reported
    assert (
        upload(company, driver, company.order(driver=driver), picture()).json["code"]
        == "NOT_REPORTED"
    )
    assert upload(company, company.driver(), pickup, picture()).status_code == 404


def test_a_photo_that_later_reports_have_overtaken_finds_its_own(company):
    driver = company.driver()
    pickup, at = company.order(driver=driver), "2027-03-01T06:00:05.024Z"
    driver.report(pickup, "failed", reason="locked", at=at)
    driver.report(pickup, "done")
    driver.expect(201, "POST", "photos", query={"pickupId": pickup["id"], "at": at}, data=picture())
    assert [len(report["photoIds"]) for report in driver.get(f"pickups/{pickup['id']}/states")] == [
        1,
        0,
    ]
