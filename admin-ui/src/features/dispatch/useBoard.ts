import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";

/** The day's board. Only a short stamp is polled, and the board is read again when that changes. */
export function useBoard(date: string) {
  const board = useApi<Api["Board"]>("board", { date });
  const { data: latest, dataUpdatedAt: polledAt } = useApi<Api["Stamp"]>(
    "board/stamp",
    { date },
    { refetchInterval: 3000 },
  );
  const queries = useQueryClient();
  const catchUp = useEffectEvent(() => {
    const isBehind = latest && board.data && latest.stamp !== board.data.stamp && polledAt > board.dataUpdatedAt;
    if (!isBehind || board.isFetching) return;
    void board.refetch();
    // The queues above it.
    void queries.invalidateQueries({ queryKey: ["pickups"] });
  });
  useEffect(() => catchUp(), [polledAt]);
  return board;
}
