import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { parseDecimal } from "../../i18n/format";
import { daysAhead } from "../invented/random";
import { formatDollars } from "../widgets/format";
import { AmountInput } from "../widgets/forms";
import { words } from "../widgets/messages";
import type { Invoice } from "./data";
import { statuses, text } from "./messages";

export const LIST = "/apps/invoice/list";
const TONES = {
  Paid: "success",
  Downloaded: "info",
  Sent: "info",
  Draft: "neutral",
  "Partial Payment": "warning",
  "Past Due": "error",
} as const;

export const nameOf = ({ id }: Invoice) => t(text.numbered, { number: String(id) });
export const formatBalance = (balance: string | 0) =>
  formatDollars(Number(String(balance).replace("$", "")));

const field = fieldKinds<Invoice>();
const required = true;

export const service = field.text("service", common.service, { required });
export const issued = field.day("issuedDate", text.issued, {
  required,
  initial: () => daysAhead(0),
});
export const due = field.day("dueDate", text.due, { required, initial: () => daysAhead(14) });
export const total = field.number("total", words.total, {
  required,
  Input: AmountInput,
  show: (invoice) => formatDollars(invoice.total),
  toApi: (typed: string) => Number(parseDecimal(typed)),
});
export const status = field.choice("invoiceStatus", words.status, statuses, {
  required,
  initial: () => "Draft",
  show: ({ invoiceStatus }) => (
    <Tag label={t(statuses[invoiceStatus])} tone={TONES[invoiceStatus]} />
  ),
});
