import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { parseDecimal } from "../../i18n/format";
import { daysAhead } from "../invented/random";
import { formatDollars } from "../widgets/format";
import { AmountInput } from "../widgets/forms";
import type { Invoice } from "./data";

export const LIST = "/apps/invoice/list";
const TONES = {
  Paid: "success",
  Downloaded: "info",
  Sent: "info",
  Draft: "neutral",
  "Partial Payment": "warning",
  "Past Due": "error",
} as const;

export const nameOf = ({ id }: Invoice) => t("samples.invoices.numbered", { number: String(id) });
export const formatBalance = (balance: string | 0) =>
  formatDollars(Number(String(balance).replace("$", "")));

const field = fieldKinds<Invoice>();
const required = true;

export const service = field.text("service", "common.service", { required });
export const issued = field.day("issuedDate", "samples.invoices.issued", {
  required,
  initial: () => daysAhead(0),
});
export const due = field.day("dueDate", "samples.invoices.due", {
  required,
  initial: () => daysAhead(14),
});
export const total = field.number("total", "samples.words.total", {
  required,
  Input: AmountInput,
  show: (invoice) => formatDollars(invoice.total),
  toApi: (typed: string) => Number(parseDecimal(typed)),
});
export const status = field.choice(
  "invoiceStatus",
  "samples.words.status",
  "samples.invoices.statuses",
  {
    required,
    initial: () => "Draft",
    show: ({ invoiceStatus }) => (
      <Tag label={t(`samples.invoices.statuses.${invoiceStatus}`)} tone={TONES[invoiceStatus]} />
    ),
  },
);
