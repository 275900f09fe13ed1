import { Alert, AlertTitle, Box } from "@mui/material";
import { Fragment } from "react";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { formatDays, formatDistance, formatKilograms, formatMoney } from "../../i18n/format";

export interface SkipOrder {
  customerId?: number | null;
  pickupPlaceId?: number | null;
  serviceId?: number | null;
  date?: string | null;
  /** Of a place that is not stored yet. */
  lat?: number;
  lon?: number;
}

export function useSkipQuote({ customerId, pickupPlaceId, serviceId, date, lat, lon }: SkipOrder) {
  const asked = Object.entries({ customerId, pickupPlaceId, serviceId, date, lat, lon });
  const query = Object.fromEntries(asked.filter(([, value]) => value));
  const { data, error } = useApi<Api["Quote"]>("prices/quote", query, { enabled: !!serviceId });
  return serviceId && !error ? data : undefined;
}

/** What a skip costs up front, and the rates that follow. */
export function SkipPrice(order: SkipOrder) {
  const quote = useSkipQuote(order);
  if (!quote?.skip) return null;
  return (
    <Alert severity="info" icon={false} role="status" sx={{ mt: 2 }}>
      <AlertTitle sx={{ fontWeight: 600 }}>
        {quote.total === null
          ? t("skipRates.withoutVat")
          : t("skipRates.upFront", { amount: formatMoney(quote.total) })}
      </AlertTitle>
      <Box
        component="dl"
        sx={{ m: 0, display: "grid", gridTemplateColumns: "fit-content(35%) 1fr", gap: "4px 16px" }}
      >
        {ratesInWords(quote.unitPrice, quote.skip).map(([label, words]) => (
          <Fragment key={label}>
            <dt>{t(label)}</dt>
            <Box component="dd" sx={{ m: 0 }}>
              {words}
            </Box>
          </Fragment>
        ))}
      </Box>
    </Alert>
  );
}

const priced = (key: Key, price: string, detail: unknown) =>
  [t(key, { price: formatMoney(price) }), detail].filter(Boolean).join(", ");

/** Without those that are not charged. */
function ratesInWords(haul: string | null, rates: NonNullable<Api["Quote"]["skip"]>) {
  const { deliveryPrice, pricePerKm, distanceKm, pricePerTonne, includedKg } = rates;
  const { rentPerDay, freeDays } = rates;
  const rows: [Key, string][] = [];
  if (deliveryPrice) rows.push(["charges.kinds.skipDelivery", formatMoney(deliveryPrice)]);
  rows.push(["skipRates.eachHaul", haul ? formatMoney(haul) : t("skipRates.byAgreement")]);
  if (pricePerKm) {
    const far =
      distanceKm && t("skipRates.eachJob", { distance: formatDistance(distanceKm * 1000) });
    rows.push(["charges.kinds.skipDistance", priced("skipRates.perKm", pricePerKm, far)]);
  }
  if (pricePerTonne) {
    const included = includedKg && t("skipRates.included", { weight: formatKilograms(includedKg) });
    rows.push(["charges.kinds.skipWaste", priced("skipRates.perTonne", pricePerTonne, included)]);
  }
  if (rentPerDay) {
    const free = freeDays && t("skipRates.free", { days: formatDays(freeDays) });
    rows.push(["charges.kinds.skipRent", priced("skipRates.perDay", rentPerDay, free)]);
  }
  return rows;
}
