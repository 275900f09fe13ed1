import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { routeText } from "../../i18n/common";
import { formatDuration, times } from "../../i18n/format";

export function workAt({ kind, pickups, breakS }: Api["Stop"]) {
  return [
    breakS > 0 && t(routeText.breakBefore, { time: formatDuration(breakS) }),
    kind === "disposal" && t(routeText.unloading),
    ...pickups.map(({ quantity, service }) => times(quantity, service.name)),
  ]
    .filter(Boolean)
    .join(", ");
}
