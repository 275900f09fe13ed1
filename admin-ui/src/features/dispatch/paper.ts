import type { Api } from "../../api/types";
import { parseDecimal } from "../../i18n/format";
import { doubtAbout } from "../../i18n/weights";
import { markOf, unitsAfter } from "../../ui/stops";
import { needsTypedWeight } from "../../ui/typedWeight";

/** One open pickup of a route that is closed from paper. */
export interface Line {
  pickup: Api["StopPickup"];
  stop: Api["Stop"];
  /** The stop's number, which a stop outside the route's order lacks. */
  mark?: string;
  isAddedSincePrinting: boolean;
}

/** What the dispatcher has ticked and typed on a line. */
export interface Entry {
  isDone: boolean;
  quantity: string;
  weightKg: string;
}

/** A pickup of several loads has one line, at its last. */
export function linesOf({ stops, unrouted, printedAt, printedPickupIds }: Api["Route"]): Line[] {
  const printed = new Set(printedPickupIds);
  return [...stops, ...unrouted].flatMap((stop, position) =>
    stop.pickups
      .filter(({ state }) => state === "planned" && !unitsAfter(stop))
      .map((pickup) => ({
        pickup,
        stop,
        mark: position < stops.length ? markOf(stops, stop) : undefined,
        isAddedSincePrinting: !!printedAt && !printed.has(pickup.id),
      })),
  );
}

export const isWeighed = ({ pickup }: Line) => needsTypedWeight(pickup.service);

const numberIn = (typed: string) => (typed.trim() ? Number(parseDecimal(typed)) : null);

/** Not a number, or one that reads two ways: "1.250" is 1.25 to some, and 1,250 to others. */
export function isUnclear(typed: string) {
  const number = numberIn(typed);
  return number !== null && (!(number >= 0) || !!doubtAbout(typed));
}

export const reportOf = ({ pickup }: Line, { quantity, weightKg }: Entry) => ({
  pickupId: pickup.id,
  quantity: numberIn(quantity),
  weightKg: numberIn(weightKg),
});
