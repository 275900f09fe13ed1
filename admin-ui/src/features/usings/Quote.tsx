import { Alert } from "@mui/material";
import { useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatMoney, parseDecimal } from "../../i18n/format";
import { useIsByTicket } from "../services/PriceInput";
import { perTonne } from "../services/tonnePrices";
import { withTonnes } from "./OrderCost";

export function Quote() {
  const { customerId, pickupPlaceId, serviceId, date, quantity, isExpress, price } = useWatch();
  const order = {
    customerId,
    pickupPlaceId,
    serviceId,
    date,
    quantity: parseDecimal(quantity ?? ""),
    isExpress,
  };
  const enabled = !!serviceId && !price;
  const query = Object.fromEntries(Object.entries(order).filter(([, value]) => value));
  const { data, error } = useApi<Api["Quote"]>("prices/quote", query, { enabled });
  const isByTheTonne = useIsByTicket(serviceId);
  if (!enabled || !data || error) return null;
  return (
    <Alert severity="info" icon={false} role="status" sx={{ mt: 2, fontWeight: 600 }}>
      {priceInWords(data, isByTheTonne)}
    </Alert>
  );
}

export const priceInWords = (quote: Api["Quote"], isByTheTonne: boolean) =>
  withTonnes(quote, ownPriceInWords(quote, isByTheTonne));

function ownPriceInWords(
  { total, unitPrice, expressSurcharge }: Api["Quote"],
  isByTheTonne: boolean,
) {
  const surcharge = Number(expressSurcharge) > 0 && { amount: formatMoney(expressSurcharge!) };
  if (total !== null)
    return [
      t("usings.total", { amount: formatMoney(total) }),
      surcharge && t("usings.included", surcharge),
    ]
      .filter(Boolean)
      .join(", ");
  const price =
    unitPrice === null
      ? t("usings.unpriced")
      : isByTheTonne
        ? t("usings.perTonne", { amount: formatMoney(perTonne(unitPrice)) })
        : t("usings.perKilogram", { amount: formatMoney(unitPrice) });
  return dotted(price, surcharge && t("usings.surcharge", surcharge));
}
