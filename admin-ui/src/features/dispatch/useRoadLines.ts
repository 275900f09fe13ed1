import { useQueries } from "@tanstack/react-query";
import { get } from "../../api/client";
import type { Api } from "../../api/types";
import type { Lane } from "./lanes";

export type Line = [lat: number, lon: number][];

export function straightLine({ driver }: Lane): Line {
  const located = driver?.timeline.visits.filter((visit) => visit.lat !== null) ?? [];
  return located.map(({ lat, lon }) => [lat!, lon!]);
}

// One after another, so that a fleet's lines never hold up the dispatcher's own calls.
let lastAsked: Promise<unknown> = Promise.resolve();

function askInTurn(date: string, driverId: number | null, signal: AbortSignal) {
  const asked = lastAsked.then(() => {
    signal.throwIfAborted();
    return get<Api["Line"]>("routes/line", { date, driverId });
  });
  lastAsked = asked.catch(() => undefined);
  return asked;
}

/** Each lane's way on roads, once it has come. It is asked for again only when its stops change. */
export function useRoadLines(date: string, lanes: Lane[]) {
  const queries = useQueries({
    queries: lanes.map((lane) => {
      const isOnRoads = lane.driver?.travel === "road";
      return {
        queryKey: ["roadLine", date, lane.driverId, isOnRoads && straightLine(lane).join()],
        queryFn: ({ signal }: { signal: AbortSignal }) => askInTurn(date, lane.driverId, signal),
        enabled: isOnRoads,
        staleTime: Infinity,
        gcTime: 0,
        meta: { isSnapshot: true },
      };
    }),
  });
  return queries.map(({ data }) => data?.points as Line | undefined);
}
