import { useState } from "react";
import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { editableDecimal } from "../../i18n/format";
import { amount, date, method, note, type Payment } from "./fields";

interface Props {
  kind: Payment["kind"];
  /** What the dialog offers. */
  sum: number;
  customerId: number;
  invoice?: Api["Invoice"];
}

function RecordButton({ kind, sum, customerId, invoice }: Props) {
  const navigate = useNavigate();
  const [fields] = useState(() =>
    [
      { ...amount, initial: () => (sum > 0 ? editableDecimal(sum.toFixed(2)) : "") },
      date,
      ...(kind === "writeOff" ? [{ ...note, required: true }] : [method, note]),
    ].map((field) => ({ ...field, fixed: false })),
  );
  async function record(payload: Values, key: string) {
    const allocations = invoice && [{ invoiceId: invoice.id, amount: payload.amount }];
    const body = { ...payload, kind, customerId, allocations };
    const payment = await post<Payment>("payments", body, key);
    // Whoever pays in cash waits for the receipt.
    if (payment.receiptNumber) await navigate(pathTo.show("payments", payment.id));
  }
  return (
    <DialogButton
      label={t(`payments.record.${kind}`)}
      explanation={kind === "writeOff" && t("payments.writingOff")}
      fields={fields}
      act={record}
    />
  );
}

/** The entries that an account, or one of its invoices, can take at this balance. */
export function Recording({
  balance,
  ...whose
}: Pick<Props, "customerId" | "invoice"> & { balance: string }) {
  const sum = Number(balance);
  if (!can("create", "payments")) return null;
  return (
    <>
      {(sum > 0 || !whose.invoice) && (
        <RecordButton key={`in ${sum}`} kind="payment" sum={sum} {...whose} />
      )}
      {sum > 0 && <RecordButton key={`off ${sum}`} kind="writeOff" sum={sum} {...whose} />}
      {sum < 0 && (
        <RecordButton key={`out ${sum}`} kind="refund" sum={-sum} customerId={whose.customerId} />
      )}
    </>
  );
}
