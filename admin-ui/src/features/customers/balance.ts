import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatDay, formatMoney } from "../../i18n/format";

/** A balance in words, since a minus sign does not say who owes whom. */
export function balanceOf({ balance, overdueSince }: Api["Customer"]) {
  const isCredit = Number(balance) < 0;
  return {
    label: t(isCredit ? "payments.credit" : "payments.toPay"),
    value: formatMoney(balance.replace("-", "")),
    detail: overdueSince ? t("payments.overdueSince", { day: formatDay(overdueSince) }) : undefined,
    color: overdueSince ? "error.main" : isCredit ? "success.main" : undefined,
  };
}
