import pypdfium2

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.core.days import DAY
from aso.money.invoices.models import Invoice
from aso.money.payments.settling import settle
from tests.support.installation import MONDAY

SELLER = {
    "name": "Žďárské svozy s.r.o.",
    "ico": "99900009",
    "dic": "CZ99900009",
    "street": "Příční 5",
    "city": "Žďár",
    "iban": "CZ6508000000192000145399",
}
ADDRESS = {"street": "Řeznická 12/3a", "city": "Třebíč", "postalCode": "674 01"}


class Books:
    """A company that is ready to invoice."""

    def __init__(self, company):
        self.company, self.admin = company, company.admin
        self.admin.put("company", SELLER)

    def work(self, customer=None, service=None, **fields):
        return self.company.work(
            customer or self.company.customer(**ADDRESS | fields), service=service
        )

    def done(self, work=None, driver=None, order=None, **report):
        pickup = self.company.order(work or self.work(), driver, **order or {})
        (driver or self.admin).report(pickup, "done", **report)
        return pickup

    def charge(self, pickup):
        return self.admin.get("charges", pickupId=pickup["id"])[0]

    def job(self, path, body):
        return self.company.result_of(self.admin.post(f"invoices/{path}", body, 202))

    def draft(self, *customer_ids, to_date=MONDAY):
        result = self.job("run", {"toDate": to_date, "customerIds": list(customer_ids)})
        return [self.admin.get(f"invoices/{id}") for id in result["invoiceIds"]]

    def issue(self, draft, status=200):
        return self.admin.post(f"invoices/{draft['id']}/issue", {}, status)

    def invoice(self, **options):
        [draft] = self.draft(**options)
        return self.issue(draft)

    def credit(self, invoice, charges, status=201, **fields):
        body = {"reason": "Chybné množství", "charges": charges} | fields
        return self.admin.post(f"invoices/{invoice['id']}/credit", body, status)

    def billed(self, price, customer=None):
        """An issued invoice for one pickup. VAT comes on top."""
        work = self.work(customer, self.company.service(price))
        self.done(work)
        [draft] = self.draft(work["customerId"])
        return self.issue(draft)

    def pay(self, invoice, amount=None, status=201, **fields):
        """By its variable symbol."""
        body = {"date": MONDAY, "amount": amount or invoice["total"]}
        symbol = {"variableSymbol": invoice["variableSymbol"]}
        return self.admin.post("payments", body | symbol | fields, status)

    def overdue(self, price, days, customer=None):
        """An invoice that has been past due for so many days."""
        invoice = self.billed(price, customer)
        with self.company.app.app_context(), transaction():
            db.session.get_one(Invoice, invoice["id"]).due_date = clock.today() - days * DAY
            settle([invoice["customerId"]])
        return invoice

    def remind(self, proposals=None):
        proposals = proposals or self.admin.get("reminders/preview")["proposals"]
        seen = [{name: each[name] for name in ("customerId", "fingerprint")} for each in proposals]
        return self.company.result_of(self.admin.post("reminders/send", {"proposals": seen}, 202))

    def reminded(self):
        """A reminder on paper."""
        invoice = self.overdue(1000, 10)
        self.remind()
        return self.admin.get("reminders", invoiceId=invoice["id"])[0]

    def balance(self, invoice):
        return self.admin.get(f"invoices/{invoice['id']}")["balance"]

    def owed_by(self, record):
        return self.admin.get(f"customers/{record['customerId']}")["balance"]


def text_of_pdf(content):
    with pypdfium2.PdfDocument(content) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())
