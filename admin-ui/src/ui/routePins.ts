import type { Api } from "../api/types";
import { markOf, stopState } from "./stops";

type Colors = Record<ReturnType<typeof stopState> | "depot", string>;

/** In the order of driving. Visits to one place cover each other, so their pins name them all and stand for the next. */
export function routePins(stops: Api["Stop"][], colors: Colors) {
  return stops
    .filter((stop) => stop.lat !== null)
    .map((own) => {
      const visits =
        own.kind === "pickup"
          ? stops.filter((each) => each.pickupPlaceId === own.pickupPlaceId)
          : [own];
      const stop = visits.find((visit) => stopState(visit) === "planned") ?? visits.at(-1)!;
      return {
        stop,
        lat: own.lat!,
        lon: own.lon!,
        title: stop.name,
        mark: visits.map((visit) => markOf(stops, visit)).join(", "),
        color: colors[stop.kind === "pickup" ? stopState(stop) : "depot"],
      };
    });
}
