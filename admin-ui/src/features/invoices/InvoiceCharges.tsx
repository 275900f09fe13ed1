import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { RelatedList } from "../../crud/list/RelatedList";
import { charges } from "../billing/charges";

/** An issued document holds its charges. A draft lists those that it would take now, and new ones land in its month. */
export function InvoiceCharges({ record }: { record: Api["Invoice"] }) {
  const { id, number, kind, customerId, periodFrom, periodTo } = record;
  const waiting = { customerId, billedFrom: periodFrom, billedTo: periodTo };
  const ofDraft =
    kind === "invoice"
      ? { ...waiting, isBillable: true }
      : { ...waiting, isNegative: true, isInvoiced: false };
  return (
    <RelatedList
      descriptor={charges}
      filter={number ? { invoiceId: id } : ofDraft}
      newValues={{ customerId, date: periodTo < today() ? periodTo : today() }}
    />
  );
}
