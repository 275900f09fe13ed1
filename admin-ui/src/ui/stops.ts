import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { formatMetres } from "../i18n/format";

/** A stop is open while any of its pickups is, and has failed if any has. */
export function stopState({ pickups }: { pickups: Pick<Api["StopPickup"], "state">[] }) {
  return (
    (["planned", "failed"] as const).find((state) =>
      pickups.some((pickup) => pickup.state === state),
    ) ?? "done"
  );
}

/** A route's stops without its yards and disposal sites. */
export const visitsOf = (stops: Api["Stop"][]) => stops.filter((stop) => stop.kind === "pickup");

/** Such as "250 m from the road", for a stop that is a long way from it. */
export function farFromRoad({ farFromRoadM }: { farFromRoadM?: number | null }) {
  return farFromRoadM ? t("route.farFromRoad", { distance: formatMetres(farFromRoadM) }) : "";
}

/** A visit's number, or the sign of a yard or a disposal site. */
export function markOf(stops: Api["Stop"][], stop: Api["Stop"]) {
  if (stop.kind !== "pickup") return stop.kind === "yard" ? "⌂" : "▼";
  return String(visitsOf(stops).indexOf(stop) + 1);
}
