import { useWatch } from "react-hook-form";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { NoticeProps } from "../../crud/descriptor";
import { repricedPeriod } from "./priceChanges";
import { Repricing, wholeDay } from "./Repricing";
import { SKIP_RATES } from "./skipRates";
import type { ChangeNoticeProps } from "./TermsOverTime";

type Service = Api["Service"];
const TERMS = ["billBy", "weightFrom", "vatRate", "expressSurcharge", "wasteCode", ...SKIP_RATES];

export function ServiceNotice({ record: service, payload }: NoticeProps<Service>) {
  if (!service) return null;
  const prices = (payload.prices as Service["prices"] | undefined)?.filter(
    (row) => wholeDay(row.validFrom) && row.price,
  );
  const period = prices && repricedPeriod(service.prices, prices);
  const since = wholeDay(payload.effectiveFrom) ?? today();
  return (
    <>
      {period && <Repricing of="listPrice" serviceId={service.id} {...period} />}
      {TERMS.some((name) => name in payload) && (
        <Repricing of="serviceTerms" serviceId={service.id} fromDate={since} />
      )}
    </>
  );
}

export function ServiceChangeNotice({ record: service, change }: ChangeNoticeProps<Service>) {
  const movedTo = wholeDay(useWatch({ name: "effectiveFrom" })) ?? change.effectiveFrom;
  return (
    <Repricing
      of="serviceTerms"
      serviceId={service.id}
      fromDate={[change.effectiveFrom, movedTo].sort()[0]}
    />
  );
}
