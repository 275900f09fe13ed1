import type { Api } from "../api/types";
import { markOf, stopState } from "./stops";

type Colors = Record<ReturnType<typeof stopState> | "depot", string>;

export function routePins(stops: Api["Stop"][], colors: Colors) {
  return stops
    .filter((stop) => stop.lat !== null)
    .map((stop) => ({
      stop,
      lat: stop.lat!,
      lon: stop.lon!,
      title: stop.name,
      mark: markOf(stops, stop),
      color: colors[stop.kind === "pickup" ? stopState(stop) : "depot"],
    }));
}
