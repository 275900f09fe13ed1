import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatMoney } from "../../i18n/format";

/** A balance in words, since a minus sign does not say who owes whom. */
export function balanceOf({ balance }: Api["Customer"]) {
  const isCredit = Number(balance) < 0;
  return {
    label: t(isCredit ? "payments.credit" : "payments.toPay"),
    value: formatMoney(balance.replace("-", "")),
    color: isCredit ? "success.main" : undefined,
  };
}
