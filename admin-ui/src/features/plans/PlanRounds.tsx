import type { Api } from "../../api/types";
import { RecordLink } from "../../crud/fields/references";
import { useApi } from "../../crud/useApi";
import { formatWeekday } from "../../i18n/format";

/** All plans on a page share one request. */
function useRoundsOf(planId: number) {
  const { data = [] } = useApi<Api["Round"][]>("rounds");
  return data.filter((round) => round.servicePlanIds.includes(planId));
}

export function PlanRounds({ id }: { id: number }) {
  const rounds = useRoundsOf(id);
  if (!rounds.length) return "–";
  return rounds.map((round) => (
    <span key={round.id} style={{ display: "block" }}>
      {`${formatWeekday(round.weekday)}: `}
      <RecordLink resource="rounds" id={round.id}>
        {round.name}
      </RecordLink>
    </span>
  ));
}

export function PlanPositions({ id }: { id: number }) {
  const positions = useRoundsOf(id).map((round) => round.servicePlanIds.indexOf(id) + 1);
  return positions.join(", ") || "–";
}
