import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { routeText } from "../../i18n/common";
import { formatDuration, formatNumber } from "../../i18n/format";

export function markOf(route: Api["Route"], stop: Api["Stop"]) {
  if (stop.kind !== "pickup") return stop.kind === "yard" ? "⌂" : "▼";
  return String(route.stops.filter(({ kind }) => kind === "pickup").indexOf(stop) + 1);
}

export function workAt({ kind, pickups, breakS }: Api["Stop"]) {
  return [
    breakS > 0 && t(routeText.breakBefore, { time: formatDuration(breakS) }),
    kind === "disposal" && t(routeText.unloading),
    ...pickups.map(({ quantity, service }) => `${formatNumber(quantity)}× ${service.name}`),
  ]
    .filter(Boolean)
    .join(", ");
}
