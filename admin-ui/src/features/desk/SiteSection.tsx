import { Stack, Typography } from "@mui/material";
import { useEffect, useState } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { fieldKinds, Line } from "../../crud/fields";
import { Inputs } from "../../crud/form/Inputs";
import { Section } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { parseDecimal } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import { workFields } from "../customers/work";
import { useSetPosition } from "../places/position";
import { StreetInput } from "../places/StreetInput";
import { useDerived, useSettled } from "./formHooks";
import { hasNewPlace, siteOf } from "./phoneOrder";

const f = fieldKinds<Values>();
const addressFields = (prefix: string, isSite: boolean) => [
  f.text(`${prefix}street`, "crud.street", {
    Input: isSite ? StreetInput : Line,
    required: isSite,
  }),
  f.text(`${prefix}city`, "crud.city"),
  f.text(`${prefix}postalCode`, "crud.postalCode"),
];
const onlyAddress = addressFields("", true);
const billingAddress = addressFields("", false);
const otherAddress = addressFields("site.", true);
const isElsewhere = f.flag("isElsewhere", "desk.isElsewhere");
const storedOrNew = [
  { ...workFields().place, fixed: false, when: (values: Values) => !values.isNewPlace },
  f.flag("isNewPlace", "desk.isNewPlace"),
];

export function SiteSection() {
  const values = useWatch();
  const { customerId, isNewPlace } = values;
  const { setValue } = useFormContext();
  useEffect(() => {
    if (isNewPlace) setValue("pickupPlaceId", null);
  }, [isNewPlace, setValue]);
  const isOfBilling = !customerId && values.isElsewhere;
  return (
    <Section
      title={t(customerId ? "common.place" : isOfBilling ? "customers.billing" : "desk.address")}
    >
      <Stack spacing={2}>
        {customerId && <Inputs<never> fields={storedOrNew} />}
        {isOfBilling && <Inputs fields={billingAddress} columns={3} />}
        {hasNewPlace(values) && !values.isElsewhere && <Inputs fields={onlyAddress} columns={3} />}
        {!customerId && <Inputs fields={[isElsewhere]} columns={1} />}
        {isOfBilling && <Typography variant="h2">{t("common.place")}</Typography>}
        {hasNewPlace(values) && values.isElsewhere && <Inputs fields={otherAddress} columns={3} />}
        {hasNewPlace(values) && <Position />}
      </Stack>
    </Section>
  );
}

/** The typed address on the map. A suggestion or a click places it, until the address changes. */
function Position() {
  const values = useWatch();
  const setPosition = useSetPosition();
  const site = siteOf(values);
  const address = JSON.stringify(site);
  const [placed, setPlaced] = useState({ lat: values.lat, lon: values.lon, address });
  if (placed.lat !== values.lat || placed.lon !== values.lon)
    setPlaced({ lat: values.lat, lon: values.lon, address });

  const { query, isSettled } = useSettled(site);
  const found = useApi<Api["Position"]>("desk/position", query, {
    enabled: !!query.street,
    placeholderData: undefined,
  });
  const isPlaced = !!placed.lat && placed.address === address;
  const located = isSettled ? found.data : undefined;
  const lat = isPlaced ? Number(parseDecimal(placed.lat)) : (located?.lat ?? undefined);
  const lon = isPlaced ? Number(parseDecimal(placed.lon)) : (located?.lon ?? undefined);
  useDerived("siteLat", lat);
  useDerived("siteLon", lon);

  const isLocated = lat !== undefined && lon !== undefined;
  const isUnknown = !isLocated && located;
  return (
    <div>
      <PlainMap
        label={t("places.map")}
        pins={isLocated ? [{ lat, lon, title: site.street ?? "", mark: "•" }] : []}
        height={170}
        onPick={setPosition}
      />
      <Typography variant="body2" color={isUnknown ? "warning" : "textSecondary"} sx={{ mt: 0.5 }}>
        {t(isUnknown ? "desk.notLocated" : "desk.pickHint")}
      </Typography>
    </div>
  );
}
