import { Button } from "@mui/material";
import { Link } from "react-router";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { Tag, type Tone } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatMoney, formatMonth } from "../../i18n/format";
import { text as charges } from "../billing/messages";
import { text as customers } from "../customers/messages";
import { customerTarget } from "../customers/work";
import { MailError } from "../mail/MailError";
import { InvoiceActions, InvoiceBulkActions } from "./actions";
import { InvoiceCharges } from "./InvoiceCharges";
import { Lines } from "./Lines";
import { text } from "./messages";

type Invoice = Api["Invoice"];
const f = fieldKinds<Invoice>();

const TONES: Record<Invoice["status"], Tone> = {
  draft: "neutral",
  issued: "info",
  sent: "info",
  paid: "success",
  pastDue: "error",
  credited: "neutral",
};
const isDraft = (invoice: Invoice) => !invoice.number;

const number = f.text("number", text.number, {
  isUnbroken: true,
  show: (invoice) => invoice.number ?? t(text.statuses.draft),
});
const customer = f.reference("customerId", customerTarget, { adminOnly: true });
const kind = f.choice("kind", text.kind, text.kinds);
const status = f.choice("status", text.status, text.statuses, {
  sortable: false,
  show: (invoice) => (
    <>
      <Tag label={t(text.statuses[invoice.status])} tone={TONES[invoice.status]} />
      {invoice.sendError && <Tag label={t(text.sendError)} tone="error" />}
      {invoice.kind === "creditNote" && <Tag label={t(text.kinds.creditNote)} tone="warning" />}
    </>
  ),
});
const issueDate = f.day("issueDate", text.issueDate, {
  hint: text.setOnIssue,
  bulk: true,
  isUnbroken: true,
});
const supplyDate = f.day("supplyDate", text.supplyDate, {
  hint: text.supplyHint,
  required: true,
  bulk: true,
  isUnbroken: true,
});
const dueDate = f.day("dueDate", text.dueDate, {
  hint: text.setOnIssue,
  bulk: true,
  isUnbroken: true,
});
const net = f.money("net", text.net, { isUnbroken: true });
const vat = f.money("vat", text.vat, {
  show: ({ vat, hasVat, seller }) =>
    seller.isVatPayer && !hasVat ? t(customers.taxedBy.reverseCharge) : formatMoney(vat),
});
const month = f.day("periodFrom", text.month, {
  format: formatMonth,
  show: ({ periodFrom }) => formatMonth(periodFrom),
});
const note = f.note("note", common.note, { bulk: true });
const total = f.money("total", text.total, { isUnbroken: true });
const fate = [
  f.text("variableSymbol", text.symbol),
  f.money("creditedTotal", text.creditedTotal, {
    show: ({ creditedTotal }) => Number(creditedTotal) > 0 && formatMoney(creditedTotal),
  }),
  f.instant("sentAt", text.sentAt, { adminOnly: true }),
  f.text("sendError", text.sendError, {
    adminOnly: true,
    show: (invoice) => invoice.sendError && <MailError about={`invoice:${invoice.id}`} />,
  }),
  f.day("paidOn", text.paidOn),
];
const corrected = f.link("correctedId", text.corrects, "invoices", text.kinds.invoice);

export const invoices: Descriptor<Invoice> = {
  name: "invoices",
  labels: { list: text.list, empty: text.empty },
  removal: { action: crud.remove, consequence: text.goes, applies: isDraft, erases: true },
  isEditable: isDraft,
  titleOf: (invoice) =>
    `${t(text.kinds[invoice.kind])} ${invoice.number ?? `· ${invoice.customer.customerName}`}`,
  sort: { field: "id", order: "DESC" },
  columns: [number, customer, supplyDate, dueDate, net, total, status],
  moreColumns: [kind, month, issueDate, vat, ...fate],
  mainFilters: [customer, status],
  filters: [kind, ...f.periodFilters()],
  sections: [
    {
      fields: [
        ...[customer, month, status, net, vat, total, ...fate, corrected].map(shownOnly),
        issueDate,
        supplyDate,
        dueDate,
        note,
      ],
    },
  ],
  ListActions: () =>
    isAdmin() && (
      <Button component={Link} to="/closing" variant="contained">
        {t(text.closing)}
      </Button>
    ),
  bulkActions: [InvoiceBulkActions],
  Actions: InvoiceActions,
  panels: [
    { title: text.lines, Panel: Lines },
    { title: charges.list, Panel: InvoiceCharges },
  ],
};
