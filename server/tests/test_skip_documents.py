"""A skip's invoices and credit notes, at prices that do not come out even."""

from decimal import Decimal

import pytest

from tests.support.books import text_of_pdf
from tests.support.skip_books import SkipBooks
from tests.test_invoice_files import download, valid_isdoc

UNEVEN = {"pricePerTonne": "833.33", "rentPerDay": "33.33", "pricePerKm": "41.55"}


@pytest.fixture
def skips(company):
    return SkipBooks(company)


def test_refunds_in_parts_take_back_exactly_what_was_billed(admin, skips):
    hire = skips.deliver(**UNEVEN, distanceKm=12.3)
    removal = skips.haul(hire, "remove", 10, 2345)
    documents = skips.close(10)
    for kg, km in ((1777, 7.7), (1111, 3.1)):
        skips.edit_ticket(removal, netKg=kg)
        admin.put(f"skipHires/{hire['id']}", {"distanceKm": km})
        documents += skips.close(10)
    # The delivery and the haul, then 1.111 t, seven days, and 3.1 km twice.
    assert skips.earned(hire) == ("2916.76", 0)

    admin.report(removal, "cancelled")
    admin.report({"id": hire["pickupId"]}, "cancelled")
    documents += skips.close(10)
    assert [each["kind"] for each in documents] == ["invoice", *["creditNote"] * 3]
    for figure in ("net", "total"):
        assert sum(Decimal(each[figure]) for each in documents) == 0
    for document in documents:
        lines = valid_isdoc(admin, document)("LineExtensionAmount")
        assert sum(map(Decimal, lines)) == abs(Decimal(document["net"]))


@pytest.mark.parametrize(
    ("country", "rent"),
    [
        ("AT", "Miete 05.03.2027 – 11.03.2027 7 Tage"),
        ("FR", "location 05/03/2027 – 11/03/2027 7 jours"),
    ],
)
def test_a_foreign_customer_reads_the_lines_in_their_language(admin, skips, country, rent):
    admin.put(f"customers/{skips.hired['customerId']}", {"country": country})
    skips.haul(skips.deliver(**UNEVEN, distanceKm=12.3), "remove", 10, 2345)
    [invoice] = skips.close(10)
    assert rent in text_of_pdf(download(admin, f"invoices/{invoice['id']}/pdf"))
