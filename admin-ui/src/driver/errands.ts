import type { Api } from "../api/types";
import { errandAt, stopState } from "../ui/stops";
import { aboard, type Day } from "./day";

type Stop = Api["Stop"];

/** The route from the last visit before `next` up to it, or else to the day's end. */
export function wayTo({ route: { stops } }: Day, next?: Stop) {
  const until = next ? stops.indexOf(next) : stops.length;
  const from = stops.slice(0, until).findLastIndex((stop) => stop.kind === "pickup");
  return { last: stops[from] as Stop | undefined, between: stops.slice(from + 1, until + 1) };
}

/** What is left to do on the way. A skip that has its ticket is tipped, and one that was not taken does not go back. */
export function errandsBefore(day: Day, next?: Stop) {
  const { last, between } = wayTo(day, next);
  const isTipped = !!last?.skips && stopState(last) !== "planned" && !aboard(day).length;
  const failedIds = day.route.stops
    .flatMap(({ pickups }) => pickups.filter(({ state }) => state === "failed"))
    .map(({ id }) => id);
  const isOver = ({ kind, skips }: Stop) =>
    kind === "disposal" ? isTipped : skips?.pickupIds.some((id) => failedIds.includes(id));
  return between.filter((stop) => errandAt(stop) && !isOver(stop));
}

/** Where the full skips aboard go before the next stop, if anywhere. */
export function tippingBefore(day: Day, next?: Stop) {
  if (!aboard(day).some(({ skipAction }) => skipAction)) return undefined;
  return errandsBefore(day, next).find(({ kind }) => kind === "disposal");
}
