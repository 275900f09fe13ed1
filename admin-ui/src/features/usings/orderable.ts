import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";

type Service = Api["OrderableService"];

/** Skips have an order page of their own. */
export function useOrderable({ isSkip = false } = {}) {
  const { data, error, refetch } = useApi<Service[]>("serviceUsings/orderable");
  return { data: data?.filter((service) => service.isSkip === isSkip), error, refetch };
}

export function isOrderableOn({ periods }: Service, day: string) {
  return periods.some(
    ({ validFrom, validTo }) => (validFrom ?? day) <= day && day <= (validTo ?? day),
  );
}

/** The day to quote a price for: the wanted one, or else the first on which the service can be had. */
export function firstDayFor(service: Service, wanted?: string) {
  if (wanted && isOrderableOn(service, wanted)) return wanted;
  const starts = service.periods.map(({ validFrom }) =>
    validFrom && validFrom > today() ? validFrom : today(),
  );
  return starts.sort()[0];
}

/** Nothing for a service that can be had on any day. */
export function limitInWords({ periods }: Service) {
  const limits = periods.map(({ validFrom, validTo }) =>
    [
      validFrom && validFrom > today() && t("usings.fromDay", { day: formatDay(validFrom) }),
      validTo && t("usings.untilDay", { day: formatDay(validTo) }),
    ]
      .filter(Boolean)
      .join(" "),
  );
  return limits.includes("")
    ? undefined
    : t("usings.onlyOn", { days: [...new Set(limits)].join(", ") });
}
