/** A skip's rates beside its price for a haul, as a service, an offer and a hire all have them. */

import { Typography } from "@mui/material";
import { useEffect } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import type { Field } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";

export const SKIP_RATES = [
  "deliveryPrice",
  "pricePerKm",
  "pricePerTonne",
  "includedKg",
  "rentPerDay",
  "freeDays",
] as const;

type Rates = Pick<Api["Service"], (typeof SKIP_RATES)[number]>;
const f = fieldKinds<Rates>();

export function skipRateFields<R extends Rates>(
  options: Pick<Field<Rates>, "when"> = {},
): Field<R>[] {
  return [
    f.money("deliveryPrice", "skipRates.deliveryPrice", options),
    f.money("pricePerKm", "skipRates.pricePerKm", options),
    f.money("pricePerTonne", "skipRates.pricePerTonne", options),
    f.number("includedKg", "skipRates.includedKg", options),
    f.money("rentPerDay", "skipRates.rentPerDay", options),
    f.number("freeDays", "skipRates.freeDays", options),
  ];
}

export function RatesNote({ text }: { text: Key }) {
  return (
    <Typography variant="body2" sx={{ mt: 1.5, color: "text.secondary" }}>
      {t(text)}
    </Typography>
  );
}

/** In a form whose value `isSkip` decides whether it has the rates. */
export function SkipRatesNote({ text }: { text: Key }) {
  const isSkip = !!useWatch({ name: "isSkip" });
  return isSkip && <RatesNote text={text} />;
}

/** An offer's form learns from the chosen service whether it is for a skip. */
export function OfferedSkipNote() {
  const serviceId = useWatch({ name: "serviceId" }) as number | null;
  const noted = useWatch({ name: "isSkip" }) as boolean | undefined;
  const { setValue } = useFormContext();
  const { data } = useApi<Api["Service"]>(`services/${serviceId}`, {}, { enabled: !!serviceId });
  const isSkip = !!serviceId && !!data?.isSkip;
  useEffect(() => {
    if (isSkip !== !!noted) setValue("isSkip", isSkip);
  }, [isSkip, noted, setValue]);
  return <SkipRatesNote text="skipRates.ofOffer" />;
}
