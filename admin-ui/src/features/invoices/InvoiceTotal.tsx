import { useListContext } from "react-admin";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Sums } from "../../crud/list/Sums";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

/** Of all that match the list's filters, and not only of its page. */
export function InvoiceTotal() {
  const { filterValues } = useListContext();
  const { data } = useApi<Api["InvoiceTotal"]>("invoices/total", { filter: filterValues });
  return (
    <Sums
      sums={[
        { label: t("invoices.net"), amount: data?.net },
        {
          label: t(data?.draftCount ? "debts.withDrafts" : "invoices.total"),
          amount: data?.total,
        },
        {
          label: t("invoices.balance"),
          amount: data?.leftToPay,
          to: pathTo.list("invoices", { ...filterValues, isOpen: true }),
        },
        {
          label: t("debts.ages.pastDue"),
          amount: data?.pastDue,
          to: pathTo.list("invoices", { age: "pastDue", ...filterValues }),
          color: "error.main",
        },
      ]}
    />
  );
}
