/** A weight from tickets has its price by the tonne on every screen, and by the kilogram in the API. */

import { t } from "../../i18n/catalogue";
import { formatMoney } from "../../i18n/format";

export interface Billing {
  billBy?: unknown;
  weightFrom?: unknown;
}

export const isByTicket = (service?: Billing) =>
  service?.billBy === "weight" && service.weightFrom === "ticket";

/** It moves the decimal point in the text, since floats would lose digits. Other text stays as it is. */
function shifted(number: string, places: number) {
  const [, sign, whole, fraction = ""] = /^(-?)(\d+)(?:\.(\d*))?$/.exec(number) ?? [];
  if (whole === undefined) return number;
  const digits = `000${whole}${fraction}000`;
  const point = 3 + whole.length + places;
  const before = digits.slice(0, point).replace(/^0+(?=\d)/, "") || "0";
  const after = digits.slice(point).replace(/0+$/, "");
  return `${sign}${before}${after && `.${after}`}`;
}

export const perTonne = (perKg: string) => shifted(perKg, 3);
export const perKilogram = (perTonne: string) => shifted(perTonne, -3);

export const formatPrice = (price: string, isByTheTonne: boolean) =>
  isByTheTonne
    ? t("services.aTonne", { amount: formatMoney(perTonne(price)) })
    : formatMoney(price);
