import { useGetManyAggregate } from "react-admin";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatMoney } from "../../i18n/format";
import { formatPrice, isByTicket } from "../services/tonnePrices";

/** The rows of a list share one request. */
export function OrderCost({ id, service }: Pick<Api["ServiceUsing"], "id" | "service">) {
  const { data } = useGetManyAggregate<Api["OrderCost"]>("orderCosts", { ids: [id] });
  if (!data) return null;
  return data[0] ? withTonnes(data[0], costInWords(data[0], isByTicket(service))) : "–";
}

/** A village's tonnes and fees are known only once they are weighed. */
export function withTonnes({ total, isPlusTonnes }: Api["Quote" | "OrderCost"], cost: string) {
  if (!isPlusTonnes) return cost;
  const hasNoOtherPrice = total !== null && Number(total) === 0;
  return hasNoOtherPrice ? t("usings.byTonnes") : t("usings.plusTonnes", { cost });
}

export function costInWords(
  { total, unitPrice, expressSurcharge }: Api["OrderCost"] | Api["Quote"],
  isByTheTonne: boolean,
) {
  if (total !== null) return Number(total) === 0 ? t("usings.free") : formatMoney(total);
  if (unitPrice === null) return t("usings.noPriceYet");
  const byWeight = isByTheTonne
    ? formatPrice(unitPrice, true)
    : t("usings.aKilogram", { amount: formatMoney(unitPrice) });
  return Number(expressSurcharge) > 0
    ? `${byWeight} + ${formatMoney(expressSurcharge!)}`
    : byWeight;
}
