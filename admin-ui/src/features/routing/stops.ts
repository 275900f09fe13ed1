import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { dotted, formatDuration } from "../../i18n/format";
import { errandAt, markOf, workOf } from "../../ui/stops";

/** Whoever drives by the printed sheet must know which skip it is. */
const skipToTake = ({ skipAction, state, numberOnSite: number }: Api["StopPickup"]) =>
  skipAction !== "deliver" && state === "planned" && number && t("skipJobs.numbered", { number });

export function workAt(stop: Api["Stop"]) {
  const { pickups, breakS } = stop;
  return [
    breakS > 0 && t("route.breakBefore", { time: formatDuration(breakS) }),
    errandAt(stop),
    ...pickups.map((pickup) => dotted(workOf(pickup, pickup.quantity, stop), skipToTake(pickup))),
  ]
    .filter(Boolean)
    .join(", ");
}

/** The route's stops, and after them the driver's work that it lacks, which has no number yet. */
export function rowsOf({ stops, unrouted }: Api["Route"]) {
  return [
    ...stops.map((stop) => ({ stop, mark: markOf(stops, stop), isUnrouted: false })),
    ...unrouted.map((stop) => ({ stop, mark: "+", isUnrouted: true })),
  ];
}
