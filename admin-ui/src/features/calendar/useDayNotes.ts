import type { EventInput } from "@fullcalendar/react";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { isKey, t } from "../../i18n/catalogue";
import { weekdayOf } from "../../i18n/days";
import { formatDayOfYear } from "../../i18n/format";

function nameOf({ date, name }: Api["Holiday"]) {
  const easter = /-0[34]-/.test(date) && (weekdayOf(date) === 1 ? "easterMonday" : "goodFriday");
  const key = `holidays.${easter || date.slice(5)}`;
  return isKey(key) ? t(key) : name;
}

function titleOf({ movedTo, serviceIds, pickupPlaceIds }: Api["Closure"]) {
  const fate = movedTo
    ? t("calendar.movesTo", { day: formatDayOfYear(movedTo) })
    : t("plans.dropped");
  return serviceIds.length || pickupPlaceIds.length ? t("calendar.inPart", { fate }) : fate;
}

/** Public holidays, and for admins the closures, above each day's pickups. */
export function useDayNotes(period: Values): EventInput[] {
  const holidays = useApi<Api["Holiday"][]>("calendar/holidays", period).data ?? [];
  const closures =
    useApi<Api["Closure"][]>("closures", period, { enabled: can("list", "closures") }).data ?? [];
  return [
    ...holidays.map((holiday) => ({
      title: nameOf(holiday),
      start: holiday.date,
      color: "#fde3e0",
      contrastColor: "#8c1d18",
      rank: -1,
      isHoliday: true,
    })),
    ...closures.map((closure) => ({
      title: titleOf(closure),
      start: closure.date,
      color: "#fff1c7",
      contrastColor: "#5c4300",
      rank: 0,
      closureId: closure.id,
    })),
  ];
}
