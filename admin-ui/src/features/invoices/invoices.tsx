import { Button } from "@mui/material";
import { Link } from "react-router";
import { today } from "../../api/installation";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { choiceInput, fieldKinds } from "../../crud/fields";
import { Tag, type Tone } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { monthEnd } from "../../i18n/days";
import { formatMoney, formatMonth } from "../../i18n/format";
import { customerTarget } from "../customers/work";
import { MailError } from "../mail/MailError";
import { InvoiceActions, InvoiceBulkActions } from "./actions";
import { InvoiceCharges } from "./InvoiceCharges";
import { InvoiceTotal } from "./InvoiceTotal";
import { Lines } from "./Lines";
import { Pohoda } from "./Pohoda";

type Invoice = Api["Invoice"];
const f = fieldKinds<Invoice>();

const TONES: Record<Invoice["status"], Tone> = {
  draft: "neutral",
  issued: "info",
  sent: "info",
  paid: "success",
  pastDue: "error",
  credited: "neutral",
  writtenOff: "neutral",
};
const isDraft = (invoice: Invoice) => !invoice.number;

const number = f.text("number", "invoices.number", {
  isUnbroken: true,
  show: (invoice) => invoice.number ?? t("invoices.statuses.draft"),
});
const customer = f.reference("customerId", customerTarget, { shownIf: seesOffice });
const kind = f.choice("kind", "invoices.kind", "invoices.kinds");
const status = f.choice("status", "invoices.status", "invoices.statuses", {
  sortable: false,
  show: (invoice) => (
    <>
      <Tag label={t(`invoices.statuses.${invoice.status}`)} tone={TONES[invoice.status]} />
      {invoice.sendError && <Tag label={t("invoices.sendError")} tone="error" />}
      {invoice.kind === "creditNote" && (
        <Tag label={t("invoices.kinds.creditNote")} tone="warning" />
      )}
    </>
  ),
});
const issueDate = f.day("issueDate", "invoices.issueDate", {
  hint: "invoices.setOnIssue",
  bulk: true,
  isUnbroken: true,
});
const supplyDate = f.day("supplyDate", "invoices.supplyDate", {
  hint: "invoices.supplyHint",
  required: true,
  bulk: true,
  isUnbroken: true,
});
const dueDate = f.day("dueDate", "invoices.dueDate", {
  hint: "invoices.setOnIssue",
  bulk: true,
  isUnbroken: true,
});
const net = f.money("net", "invoices.net", { isUnbroken: true });
const vat = f.money("vat", "invoices.vat", {
  show: ({ vat, hasVat, seller }) =>
    seller.isVatPayer && !hasVat ? t("customers.taxedBy.reverseCharge") : formatMoney(vat),
});
const month = f.day("periodFrom", "invoices.month", {
  format: formatMonth,
  show: ({ periodFrom }) => formatMonth(periodFrom),
});
const orderNumber = f.text("orderNumber", "invoices.orderNumber", {
  hint: "invoices.orderNumberHint",
});
const note = f.note("note", "common.note", { bulk: true });
const total = f.money("total", "invoices.total", { isUnbroken: true });
const balance = f.money("balance", "invoices.balance", {
  isUnbroken: true,
  show: ({ balance }) => Number(balance) !== 0 && formatMoney(balance!),
});
const fate = [
  f.text("variableSymbol", "invoices.symbol"),
  f.money("creditedTotal", "invoices.creditedTotal", {
    show: ({ creditedTotal }) => Number(creditedTotal) > 0 && formatMoney(creditedTotal),
  }),
  f.instant("sentAt", "invoices.sentAt", { shownIf: seesOffice }),
  f.text("sendError", "invoices.sendError", {
    shownIf: seesOffice,
    show: (invoice) => invoice.sendError && <MailError about={`invoice:${invoice.id}`} />,
  }),
  f.day("paidOn", "invoices.paidOn"),
];
const corrected = f.link("correctedId", "invoices.corrects", "invoices", "invoices.kinds.invoice");

export const ageFilter = {
  source: "age",
  label: "debts.age",
  Input: choiceInput("debts.ages"),
} as const;

export const invoices: Descriptor<Invoice> = {
  name: "invoices",
  labels: { list: "invoices.list", empty: "invoices.empty" },
  removal: { action: "crud.remove", consequence: "invoices.goes", applies: isDraft, erases: true },
  isEditable: isDraft,
  titleOf: (invoice) =>
    `${t(`invoices.kinds.${invoice.kind}`)} ${invoice.number ?? `· ${invoice.customer.customerName}`}`,
  sort: { field: "id", order: "DESC" },
  columns: [number, customer, supplyDate, dueDate, net, total, balance, status],
  moreColumns: [kind, month, issueDate, vat, orderNumber, ...fate],
  mainFilters: [customer, status],
  filters: [kind, f.flagFilter("isOpen", "invoices.isOpen"), ageFilter, ...f.periodFilters()],
  sections: [
    {
      fields: [
        ...[customer, month, status, net, vat, total, balance, ...fate, corrected].map(shownOnly),
        issueDate,
        supplyDate,
        dueDate,
        orderNumber,
        note,
      ],
    },
  ],
  ListActions: () => (
    <>
      <Pohoda day={monthEnd(today(), -1)} />
      {can("run", "invoices") && (
        <Button component={Link} to="/closing" variant="contained">
          {t("invoices.closing")}
        </Button>
      )}
    </>
  ),
  AboveList: InvoiceTotal,
  bulkActions: [InvoiceBulkActions],
  Actions: InvoiceActions,
  panels: [
    { title: "invoices.lines", Panel: Lines },
    { title: "charges.list", Panel: InvoiceCharges },
  ],
};
