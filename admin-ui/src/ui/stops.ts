import type { Api } from "../api/types";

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

/** A visit's number, or the sign of a yard or a disposal site. */
export function markOf(stops: Api["Stop"][], stop: Api["Stop"]) {
  if (stop.kind !== "pickup") return stop.kind === "yard" ? "⌂" : "▼";
  return String(visitsOf(stops).indexOf(stop) + 1);
}
