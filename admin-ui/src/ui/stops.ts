import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { dotted, formatMetres, formatNumber, formatSkipSize, times } from "../i18n/format";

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
const amountAt = ({ part }: Loads, quantity: number | string, service: string) =>
  part ? `${service}: ${partOf(part.units, part.whole)}` : times(quantity, service);

interface Work {
  service: { name: string };
  skipAction?: Api["Pickup"]["skipAction"];
}

/** The service's name, and before it the job if it is a skip's. */
export const serviceOf = ({ service, skipAction }: Work) =>
  skipAction ? `${t(`skipJobs.actions.${skipAction}`)}: ${service.name}` : service.name;

/** Such as "3× Paper". A skip's job is always one skip, so it is named instead. */
export const workOf = (pickup: Work, quantity: number | string, stop: Loads = {}) =>
  pickup.skipAction ? serviceOf(pickup) : amountAt(stop, quantity, pickup.service.name);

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

/** A route's stops that have pickups. */
export const visitsOf = (stops: Api["Stop"][]) => stops.filter((stop) => stop.kind === "pickup");

/** Such as "250 m from the road", for a stop that is a long way from it. */
export function farFromRoad({ farFromRoadM }: { farFromRoadM?: number | null }) {
  return farFromRoadM ? t("route.farFromRoad", { distance: formatMetres(farFromRoadM) }) : "";
}

export const SIGNS = { yard: "⌂", disposal: "▼", return: "↩" };

/** Such as "2× 5 m³, 1× 7 m³". */
function skipsOf(sizes: number[]) {
  const counted = [...new Set(sizes)].map((litres) =>
    times(sizes.filter((size) => size === litres).length, formatSkipSize(litres)),
  );
  return counted.join(", ");
}

/** What the truck does at a stop between pickups. It is empty where the day only starts or ends. */
export function errandAt({ kind, skips }: Pick<Api["Stop"], "kind" | "skips">) {
  if (kind === "disposal") return t("route.unloading");
  if (kind === "return") return t("route.returnSkip");
  if (kind !== "yard" || !skips) return "";
  const { loaded, unloaded } = skips;
  return (
    dotted(
      unloaded.length > 0 && t("route.leaveSkips", { skips: skipsOf(unloaded) }),
      loaded.length > 0 && t("route.loadSkips", { skips: skipsOf(loaded) }),
    ) || t("route.unloading")
  );
}

/** With where it is, which a hauler without a yard cannot be told. */
export const errandWithPlace = (stop: Api["Stop"]) =>
  [errandAt(stop), stop.name].filter(Boolean).join(": ");

/** A visit's number, or the sign of another kind of stop. */
export function markOf(stops: Api["Stop"][], stop: Api["Stop"]) {
  if (stop.kind !== "pickup") return SIGNS[stop.kind];
  return String(visitsOf(stops).indexOf(stop) + 1);
}
