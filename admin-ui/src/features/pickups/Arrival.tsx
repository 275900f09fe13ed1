import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatTime } from "../../i18n/format";

type Pickup = Pick<Api["Pickup"], "id" | "date" | "state">;

/** Yesterday's may be on a night shift's route. */
export const mayBeOnItsWay = ({ date, state }: Pickup) =>
  state === "planned" && date <= today() && date >= addDays(today(), -1);

/** Such as "Today, about 10:00 to 11:00", while a time can be given. */
export function useArrival(pickup?: Pickup) {
  const isDue = !!pickup && mayBeOnItsWay(pickup);
  const { data } = useApi<Api["Arrival"]>(`pickups/${pickup?.id}/arrival`, undefined, {
    enabled: isDue,
    refetchInterval: 60_000,
    placeholderData: undefined,
  });
  if (!isDue || !data?.earliest || !data.latest) return undefined;
  const span = { from: formatTime(data.earliest), to: formatTime(data.latest) };
  const isAfterMidnight = data.earliest.slice(0, 10) > today();
  return t(isAfterMidnight ? "timeline.arrivesTonight" : "timeline.arrivesToday", span);
}

export function Arrival({ pickup }: { pickup: Pickup }) {
  return useArrival(pickup) ?? t("timeline.noArrival");
}
