import { Stack } from "@mui/material";
import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { RecordLink } from "../../crud/fields/references";
import { editableDecimal, formatMoney, parseDecimal } from "../../i18n/format";
import { AllocationsInput, type TypedAllocations } from "./AllocationsInput";

export type Payment = Api["Payment"];
export const f = fieldKinds<Payment>();

const fixed = true;

export const date = f.day("date", "common.date", {
  required: true,
  initial: today,
  fixed,
  isUnbroken: true,
});
export const amount = f.money("amount", "payments.amount", {
  required: true,
  fixed,
  isUnbroken: true,
});
export const method = f.choice("method", "payments.method", "payments.methods", {
  required: true,
  initial: () => "bank",
  hint: "payments.cashHint",
  fixed,
  when: ({ kind }) => kind !== "writeOff",
});
export const note = f.note("note", "common.note", { shownIf: seesOffice, bulk: true });

export const allocations = f.custom("allocations", "payments.allocations", {
  Input: AllocationsInput,
  initial: () => [],
  isWide: true,
  when: ({ kind }, payment) => (payment ? payment.kind === "payment" : kind !== "refund"),
  toForm: (stored: Payment["allocations"]) =>
    stored.map(({ invoiceId, amount }) => ({ invoiceId, amount: editableDecimal(amount) })),
  toApi: (typed: TypedAllocations) =>
    typed.map((each) => ({ ...each, amount: parseDecimal(each.amount) })),
  show: (payment) =>
    payment.allocations.length > 0 && (
      <Stack>
        {payment.allocations.map(({ invoiceId, number, amount }) => (
          <span key={invoiceId}>
            <RecordLink resource="invoices" id={invoiceId}>
              {number}
            </RecordLink>
            {amount !== payment.amount && ` · ${formatMoney(amount)}`}
          </span>
        ))}
      </Stack>
    ),
});
