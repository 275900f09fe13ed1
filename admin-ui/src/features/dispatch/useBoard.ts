import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { get } from "../../api/client";
import type { Api } from "../../api/types";

type Board = Api["Board"];

/** The whole board, from an earlier one and the answer to its stamp. */
export function caughtUp(known: Board, changes: Board): Board {
  if (changes.stamp === known.stamp && !changes.lanes.length)
    return changes.now === known.now ? known : { ...known, now: changes.now };
  const kept = new Set(changes.keptDriverIds);
  const lanes = new Map([...known.lanes, ...changes.lanes].map((lane) => [lane.driverId, lane]));
  return {
    ...changes,
    lanes: changes.driverIds.map((id) => lanes.get(id)!),
    pickups: [...known.pickups.filter((pickup) => kept.has(pickup.driverId)), ...changes.pickups],
  };
}

/** The day's board. Each poll brings only the lanes that have changed. */
export function useBoard(date: string) {
  const queries = useQueryClient();
  return useQuery({
    queryKey: ["api", "board", date],
    async queryFn({ queryKey }) {
      const known = queries.getQueryData<Board>(queryKey);
      const answer = await get<Board>("board", { date, since: known?.stamp });
      // The queues above it.
      if (known && known.stamp !== answer.stamp)
        void queries.invalidateQueries({ queryKey: ["pickups"] });
      return known ? caughtUp(known, answer) : answer;
    },
    placeholderData: keepPreviousData,
    // `caughtUp` keeps what has not changed. Comparing again by position would make copies of it.
    structuralSharing: false,
    refetchInterval: 3000,
  });
}
