import { Alert } from "@mui/material";
import { useWatch } from "react-hook-form";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Selection } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { formatDay, formatMoney } from "../../i18n/format";

export interface Reach {
  of: "serviceTerms" | "listPrice" | "offer" | "plan";
  fromDate?: string;
  toDate?: string;
  serviceId?: number;
  customerId?: number;
  servicePlanId?: number;
  selection?: Selection;
}

/** A date input passes through years such as 0020 while one is typed. */
export const wholeDay = (typed: unknown) =>
  /^(199\d|20\d\d)-/.test(String(typed)) ? String(typed) : undefined;

/** Says which charged work a change would reach. With none, it says nothing. */
export function Repricing(reach: Reach) {
  const isPeriod = !reach.fromDate || !reach.toDate || reach.fromDate <= reach.toDate;
  const enabled = isPeriod && can("reach", "prices");
  const { data } = useApi<Api["Reach"]>("prices/reach", { filter: reach }, { enabled });
  return enabled && data && <ReachNotice reach={data} />;
}

/** For the dialog that sets a field on many records. `priced` are those of its fields that reach charges. */
export function bulkRepricing(of: Reach["of"], priced: { source: string }[]) {
  return function BulkRepricing({ selection }: { selection: Selection }) {
    const { field, effectiveFrom } = useWatch();
    const fromDate = wholeDay(effectiveFrom);
    const isPriced = priced.some(({ source }) => source === field);
    return isPriced && fromDate && <Repricing {...{ of, fromDate, selection }} />;
  };
}

export function ReachNotice({ reach }: { reach: Api["Reach"] }) {
  const sentences = sentencesOf(reach);
  return sentences.length > 0 && <Alert severity="warning">{sentences.join(" ")}</Alert>;
}

function sentencesOf({
  count,
  amount,
  firstDate,
  lastDate,
  invoicedCount,
  invoicedFeeCount,
}: Api["Reach"]) {
  const sentences = [];
  if (count) {
    const period = [...new Set([firstDate!, lastDate!])].map(formatDay).join(" – ");
    sentences.push(plural("terms.reprices", count, { period, amount: formatMoney(amount) }));
  }
  if (invoicedCount) sentences.push(t("terms.invoicedStay", { count: invoicedCount }));
  if (invoicedFeeCount) sentences.push(t("terms.feesFollow", { count: invoicedFeeCount }));
  return sentences;
}
