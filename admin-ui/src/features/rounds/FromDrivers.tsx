import { Alert, Button } from "@mui/material";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { JobProgress, useJob } from "../../crud/jobs";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

type Counts = Api["FirstRounds"];

/** Offers to turn the plans that have only a driver into rounds. */
export function FromDrivers() {
  const waiting = useApi<Counts>("rounds/fromDrivers", undefined, {
    enabled: can("make_from_drivers", "rounds"),
  });
  const start = useAction(() => post<Api["Job"]>("rounds/fromDrivers", {}));
  const job = useJob<Counts>(start.data?.id);
  const count = waiting.data?.servicePlans;
  const button = (
    <Button
      color="inherit"
      className="unbroken"
      loading={start.isPending}
      onClick={() => start.mutate()}
    >
      {t("rounds.fromDrivers")}
    </Button>
  );
  if (job.result) return <Alert severity="success">{t("rounds.made", job.result)}</Alert>;
  return (
    <>
      <JobProgress job={job} />
      {!!count && !job.isRunning && (
        <Alert severity="info" action={button}>
          {t("rounds.withoutRound", { count })}
        </Alert>
      )}
    </>
  );
}
