import { Alert } from "@mui/material";
import { useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { SkipPrice } from "./SkipQuote";

/** What to know before ordering the skip that the form describes. */
export function OrderHints() {
  const { customerId, pickupPlaceId, serviceId, date, siteLat, siteLon } = useWatch();
  if (!serviceId || !date) return null;
  return (
    <>
      <SkipPrice {...{ customerId, pickupPlaceId, serviceId, date }} lat={siteLat} lon={siteLon} />
      <Shortage serviceId={serviceId} date={date} />
    </>
  );
}

function Shortage(wanted: { serviceId: number; date: string }) {
  const { data, error } = useApi<Api["Availability"]>("skipHires/availability", wanted);
  if (error || data?.isFree !== false) return null;
  return (
    <Alert severity="warning" sx={{ mt: 2 }}>
      {data.owned === null
        ? t("skips.maybeNoneFree")
        : t("skips.noneFree", {
            owned: formatNumber(data.owned),
            out: formatNumber(data.owned - data.free!),
          })}
    </Alert>
  );
}
