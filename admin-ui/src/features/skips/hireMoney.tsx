/** The money of a hire: its own rates, what it has earned, and its charges. */

import { Button } from "@mui/material";
import { useFormContext, useWatch } from "react-hook-form";
import { can, canSet, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { RelatedList } from "../../crud/list/RelatedList";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { editableDecimal, formatDistance, formatMoney } from "../../i18n/format";
import { charges } from "../billing/charges";
import { RatesNote, skipRateFields } from "../services/skipRates";
import { useSkipQuote } from "./SkipQuote";

type Hire = Api["SkipHire"];
const f = fieldKinds<Hire>();
const seesCharges = () => can("list", "charges");

export const earned = f.money("earned", "skipRates.earned", {
  Input: undefined,
  isUnbroken: true,
  shownIf: () => seesOffice() && seesCharges(),
  show: (hire) => (
    <>
      {hire.unpricedCount > 0 && <Tag label={t("charges.unpriced")} tone="warning" />}{" "}
      {formatMoney(hire.earned)}
    </>
  ),
});

export const ownRates: Descriptor<Hire>["sections"][number] = {
  title: "skipRates.own",
  fields: [
    f.money("price", "skipRates.haul"),
    f.number("distanceKm", "skipRates.distanceKm", { hint: "skipRates.distanceHint" }),
    ...skipRateFields<Hire>(),
  ],
  Extra: OwnRatesHelp,
};

function OwnRatesHelp() {
  const values = useWatch();
  const { setValue } = useFormContext();
  const offeredKm = useSkipQuote(values)?.skip?.distanceKm;
  const take = (km: number) => setValue("distanceKm", editableDecimal(km), { shouldDirty: true });
  return (
    <>
      {!!offeredKm && !values.distanceKm && canSet("distanceKm", "skipHires") && (
        <Button size="small" sx={{ mt: 1 }} onClick={() => take(offeredKm)}>
          {t("skipRates.useDistance", { distance: formatDistance(offeredKm * 1000) })}
        </Button>
      )}
      {canSet("price", "skipHires") && <RatesNote text="skipRates.ofHire" />}
    </>
  );
}

function HireCharges({ record: hire }: { record: Hire }) {
  const { customerId, pickupPlaceId, serviceId } = hire;
  return (
    <RelatedList
      descriptor={charges}
      filter={{ skipHireId: hire.id, customerId, pickupPlaceId, serviceId }}
      actions={false}
    />
  );
}

export const chargesPanel = {
  title: "charges.list",
  shownIf: seesCharges,
  Panel: HireCharges,
} as const;
