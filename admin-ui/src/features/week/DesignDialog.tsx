import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
} from "@mui/material";
import { useState } from "react";
import { post, request } from "../../api/client";
import type { Api } from "../../api/types";
import { JobProgress, useJob } from "../../crud/jobs";
import { Loaded } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { Audience } from "./Audience";
import { DesignFields, firstWishes } from "./DesignFields";
import { MovedPlans } from "./MovedPlans";
import { Proposals, Shortfalls } from "./Proposals";

interface Props {
  onApplied(fromDate: string): void;
  onClose(): void;
}

export function DesignDialog({ onApplied, onClose }: Props) {
  const [wishes, setWishes] = useState(firstWishes);
  const [picked, setPicked] = useState<number>();
  const start = useAction(() => {
    setPicked(undefined);
    const serviceIds = wishes.serviceIds.length ? wishes.serviceIds : undefined;
    return post<Api["Job"]>("rounds/design", { ...wishes, serviceIds });
  });
  const search = useJob<Api["Design"]>(start.data?.id);
  const design = search.result;
  const choice = { jobId: search.id, proposal: picked ?? design?.recommended };

  const apply = useAction(() => post<Api["Job"]>("rounds/apply", choice));
  const applying = useJob<Api["AppliedWeek"]>(apply.data?.id);
  const applied = applying.result;
  // It stays as it was read, since once the design is applied nobody is left to move.
  const consequences = useApi<Api["Consequences"]>("rounds/previewApply", choice, {
    enabled: !!design && !apply.isPending && !applying.id,
    placeholderData: undefined,
  });
  const isApplying = apply.isPending || applying.isRunning;

  function startAgain() {
    start.reset();
    apply.reset();
  }

  function leave() {
    // If it has just ended, there is nothing to cancel.
    if (search.isRunning) request(`jobs/${search.id}`, { method: "DELETE" }).catch(() => undefined);
    if (applied) onApplied(applied.fromDate);
    onClose();
  }

  return (
    <Dialog
      open
      onClose={search.id ? undefined : onClose}
      className="week-dialog"
      fullWidth
      maxWidth={design ? "md" : "sm"}
    >
      <DialogTitle>
        {design ? t("week.designFrom", { day: formatDay(design.fromDate) }) : t("week.design")}
      </DialogTitle>
      <DialogContent>
        <Stack spacing={2} sx={{ pt: 1 }}>
          {!design && (
            <DesignFields wishes={wishes} disabled={search.isRunning} onChange={setWishes} />
          )}
          <JobProgress job={search} label={t("week.searching")} />
          <JobProgress job={applying} label={t("week.applying")} />
          {design && !applied && !isApplying && (
            <>
              <Proposals design={design} chosen={choice.proposal!} onChoose={setPicked} />
              <Shortfalls proposal={design.proposals[choice.proposal!]!} />
              <Loaded query={consequences}>
                {(loaded) => (
                  <>
                    <MovedPlans moved={loaded.moved} />
                    <Audience {...loaded} />
                  </>
                )}
              </Loaded>
              {design.travel === "straight" && (
                <Alert severity="info">{t("routing.straight")}</Alert>
              )}
            </>
          )}
          {applied && (
            <>
              <Alert severity="success">
                {t("week.applied", {
                  day: formatDay(applied.fromDate),
                  rounds: applied.roundCount,
                  plans: applied.movedCount,
                })}
              </Alert>
              <Audience moved={consequences.data?.moved ?? []} {...applied} isDone />
            </>
          )}
        </Stack>
      </DialogContent>
      <DialogActions>
        {design && !applied && (
          <Button color="inherit" disabled={isApplying} onClick={startAgain} sx={{ mr: "auto" }}>
            {t("common.back")}
          </Button>
        )}
        <Button color="inherit" disabled={isApplying} onClick={leave}>
          {t(design && !applied ? "dispatch.discard" : "common.close")}
        </Button>
        {!design && (
          <Button
            variant="contained"
            disabled={start.isPending || search.isRunning}
            onClick={() => start.mutate()}
          >
            {t("dispatch.propose")}
          </Button>
        )}
        {design && !applied && (
          <Button
            variant="contained"
            disabled={!consequences.data}
            loading={isApplying}
            onClick={() => apply.mutate()}
          >
            {t("week.apply")}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
