import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  LinearProgress,
  Stack,
} from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { post } from "../../api/client";
import { messageOf } from "../../api/problem";
import type { Api } from "../../api/types";
import { useAction } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { Audience } from "./Audience";
import { MovePreview } from "./MovePreview";
import { firstTarget, requestOf, TargetFields } from "./MoveTarget";
import type { Stop, Week } from "./stops";

interface Props {
  week: Week;
  stops: Stop[];
  onMoved(fromDate: string): void;
  onClose(): void;
}

export function MoveDialog({ week, stops, onMoved, onClose }: Props) {
  const [target, setTarget] = useState(() => firstTarget(week));
  const request = requestOf(target, week, stops);
  const move = useAction(async () => {
    const outcome = await post<Api["MoveOutcome"]>("rounds/move", request);
    showSuccess(t("week.moved", { stops: plural("common.pickupCount", outcome.movedCount) }));
    onMoved(request!.fromDate);
    // The list of those to ring up stays until the dispatcher has dealt with it.
    if (!outcome.consequences.unreachable.length) onClose();
    return outcome;
  });
  const preview = useQuery({
    queryKey: ["previewMove", request],
    queryFn: () => post<Api["MoveOutcome"]>("rounds/previewMove", request),
    enabled: !!request && !move.isPending && !move.data,
    gcTime: 0,
  });

  return (
    <Dialog
      open
      onClose={move.isIdle ? onClose : undefined}
      fullWidth
      maxWidth="md"
      className="week-dialog"
    >
      <DialogTitle>
        {`${t("week.move")} · ${plural("common.pickupCount", stops.length)}`}
      </DialogTitle>
      <DialogContent>
        <Stack spacing={2} sx={{ pt: 1 }}>
          {move.data ? (
            <Audience {...move.data.consequences} isDone />
          ) : (
            <>
              <TargetFields {...{ week, target }} onChange={setTarget} />
              {preview.error && <Alert severity="error">{messageOf(preview.error)}</Alert>}
              {preview.isLoading && <LinearProgress aria-label={t("common.loading")} />}
              {preview.data && <MovePreview outcome={preview.data} isOnce={target.isOnce} />}
            </>
          )}
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button color="inherit" disabled={move.isPending} onClick={onClose}>
          {t(move.data ? "common.close" : "common.cancel")}
        </Button>
        {!move.data && (
          <Button
            variant="contained"
            disabled={!preview.data?.movedCount}
            loading={move.isPending}
            onClick={() => move.mutate()}
          >
            {t("week.move")}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
