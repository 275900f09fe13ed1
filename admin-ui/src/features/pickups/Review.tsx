import { Box, Button, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { Loaded } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted } from "../../i18n/format";
import { whatWasReported, whoAndWhen } from "./reportText";
import { StateTag } from "./StateTags";

type Entry = Api["HistoryEntry"];

const isWaiting = ({ outcome }: Entry) => outcome === "provisional" || outcome === "held";

/** Each driver's last word, after the undisputed report that rejecting them all would leave in effect. */
function contenders(history: Entry[]) {
  const undisputed = history.findLast(
    ({ outcome }) => outcome === "applied" || outcome === "accepted",
  );
  const lastOfEach = new Map(history.filter(isWaiting).map((entry) => [entry.author?.id, entry]));
  return {
    standing: undisputed?.state === "planned" ? undefined : undisputed,
    waiting: [...lastOfEach.values()],
  };
}

/** The reports on a pickup that contradict each other or its plan, each with its own button. */
export function Review({ id, size }: { id: number; size?: "small" }) {
  const query = useApi<Entry[]>(`pickups/${id}/states`, undefined, { placeholderData: undefined });
  const review = useAction((report?: Entry) =>
    post(`pickups/${id}/review`, {
      accept: !!report,
      reportId: report?.id,
      lastSeenId: query.data?.at(-1)?.id,
    }),
  );
  const button = { size, variant: "outlined", disabled: review.isPending } as const;
  return (
    <Loaded query={query}>
      {(history) => {
        const { standing, waiting } = contenders(history);
        return (
          <Box sx={{ display: "grid", gap: 0.5, width: "fit-content" }}>
            {standing && (
              <Contender report={standing}>
                <Button {...button} onClick={() => review.mutate(undefined)}>
                  {t("pickups.keep")}
                </Button>
              </Contender>
            )}
            {waiting.map((report) => (
              <Contender key={report.id} report={report}>
                {!standing && waiting.length === 1 && (
                  <Button {...button} color="error" onClick={() => review.mutate(undefined)}>
                    {t("pickups.reject")}
                  </Button>
                )}
                <Button {...button} onClick={() => review.mutate(report)}>
                  {t("pickups.accept")}
                </Button>
              </Contender>
            ))}
            {can("review", "pickups") && !standing && waiting.length > 1 && (
              <Button
                {...button}
                color="error"
                sx={{ justifySelf: "end" }}
                onClick={() => review.mutate(undefined)}
              >
                {t("pickups.rejectAll")}
              </Button>
            )}
          </Box>
        );
      }}
    </Loaded>
  );
}

function Contender({ report, children }: { report: Entry; children: ReactNode }) {
  return (
    <Box
      role="group"
      aria-label={report.author?.fullname}
      sx={{
        display: "flex",
        flexWrap: "wrap",
        alignItems: "center",
        justifyContent: "end",
        gap: 1,
      }}
    >
      <Typography variant="body2">
        <StateTag state={report.state} />
        {dotted(whatWasReported(report), whoAndWhen(report))}
      </Typography>
      {can("review", "pickups") && children}
    </Box>
  );
}
