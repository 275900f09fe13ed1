import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { formatMetres, formatNumber, times } from "../i18n/format";

type Loads = Partial<Pick<Api["Stop"], "part" | "collectedUnits">>;

/** The units that are gone after this stop, if it takes a load that is not its pickup's last. */
export function unitsAfter({ part }: Loads) {
  return part && part.before + part.units < part.whole ? part.before + part.units : undefined;
}

/** Such as "500 of 800", which stays on one line. */
export const partOf = (units: number, whole: number) =>
  t("route.part", { units: formatNumber(units), whole: formatNumber(whole) }).replaceAll(
    " ",
    "\u00a0",
  );

/** What the stop takes of a pickup: all of it, or one load. */
export const amountAt = ({ part }: Loads, quantity: number | string, service: string) =>
  part ? `${service}: ${partOf(part.units, part.whole)}` : times(quantity, service);

/** A stop is open while any of its pickups is, and has failed if any has. A load is done once it is ticked off. */
export function stopState(stop: Loads & { pickups: Pick<Api["StopPickup"], "state">[] }) {
  const { pickups, collectedUnits = 0 } = stop;
  if (collectedUnits >= (unitsAfter(stop) ?? Infinity)) return "done";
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
