import {
  Alert,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  MenuItem,
  Stack,
  TextField,
} from "@mui/material";
import { useState } from "react";
import { useGetList } from "react-admin";
import { newIdempotencyKey, post, request } from "../../api/client";
import type { Api } from "../../api/types";
import { JobProgress, useJob } from "../../crud/jobs";
import { Columns } from "../../crud/Page";
import { useAction, useReloadAll } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatLongDay } from "../../i18n/format";
import { tellOutcome } from "../pickups/actions";
import { ProposalView } from "./ProposalView";

const SEARCH_SECONDS = [3, 10, 30, 120];
// The driving that it must save to take a stop from its driver.
const MOVE_MINUTES = 10;

interface Props {
  board: Api["Board"];
  onApplied(undoKey: string): void;
  onClose(): void;
}

export function PlanDialog({ board, onApplied, onClose }: Props) {
  const drivers = board.lanes.filter((lane) => !lane.isAbsent);
  const [vehicleOf, setVehicleOf] = useState(
    Object.fromEntries(drivers.map((lane) => [lane.driverId, lane.vehicle?.id])),
  );
  const [balance, setBalance] = useState(true);
  const [keepsStops, setKeepsStops] = useState(
    board.pickups.some(({ state }) => state === "done" || state === "failed"),
  );
  const [seconds, setSeconds] = useState(board.pickups.length > 1000 ? 30 : 10);
  const { data: vehicles } = useGetList<Api["Vehicle"]>("vehicles", {
    sort: { field: "name", order: "ASC" },
    pagination: { page: 1, perPage: 200 },
  });
  const crews = drivers
    .map(({ driverId }) => ({ driverId, vehicleId: vehicleOf[driverId] }))
    .filter((crew) => crew.vehicleId);

  const start = useAction(() =>
    post<Api["Job"]>("routes/plan", {
      date: board.date,
      crews,
      balance,
      seconds,
      moveMinutes: keepsStops ? MOVE_MINUTES : 0,
    }),
  );
  const job = useJob<Api["Proposal"]>(start.data?.id);
  const proposal = job.result;
  const reloadAll = useReloadAll();
  const apply = useAction(async () => {
    const undoKey = newIdempotencyKey();
    const { assigned, skipped } = await post<Api["Assigned"]>("routes/apply", {
      jobId: job.id,
      undoKey,
    });
    tellOutcome(assigned, skipped);
    onApplied(undoKey);
    // Or the board would look for a moment as if nothing had happened.
    await reloadAll();
    onClose();
  });

  function leave() {
    // If it has just ended, there is nothing to cancel.
    if (job.isRunning) request(`jobs/${job.id}`, { method: "DELETE" }).catch(() => undefined);
    onClose();
  }

  return (
    <Dialog open onClose={job.id ? undefined : onClose} fullWidth maxWidth="sm">
      <DialogTitle>{`${t("dispatch.plan")} · ${formatLongDay(board.date)}`}</DialogTitle>
      <DialogContent>
        <Stack spacing={2} sx={{ pt: 1 }}>
          {vehicles?.length === 0 && <Alert severity="info">{t("dispatch.noVehicles")}</Alert>}
          {!proposal && !job.isRunning && !!vehicles?.length && (
            <>
              <Columns least={220}>
                {drivers.map(({ driverId, fullname }) => (
                  <TextField
                    key={driverId}
                    select
                    label={fullname}
                    value={vehicleOf[driverId] || 0}
                    onChange={({ target }) =>
                      setVehicleOf({ ...vehicleOf, [driverId]: Number(target.value) })
                    }
                  >
                    <MenuItem value={0}>{t("dispatch.staysHome")}</MenuItem>
                    {vehicles.map(({ id, name }) => (
                      <MenuItem
                        key={id}
                        value={id}
                        disabled={crews.some(
                          (crew) => crew.vehicleId === id && crew.driverId !== driverId,
                        )}
                      >
                        {name}
                      </MenuItem>
                    ))}
                  </TextField>
                ))}
              </Columns>
              <Columns least={220}>
                <TextField
                  select
                  label={t("dispatch.searchTime")}
                  value={seconds}
                  onChange={({ target }) => setSeconds(Number(target.value))}
                >
                  {SEARCH_SECONDS.map((option) => (
                    <MenuItem key={option} value={option}>{`${option} s`}</MenuItem>
                  ))}
                </TextField>
                <FormControlLabel
                  label={t("dispatch.balance")}
                  control={<Checkbox />}
                  checked={balance}
                  onChange={(_, isOn) => setBalance(isOn)}
                />
                <FormControlLabel
                  label={t("dispatch.keepStops")}
                  control={<Checkbox />}
                  checked={keepsStops}
                  onChange={(_, isOn) => setKeepsStops(isOn)}
                />
              </Columns>
            </>
          )}
          <JobProgress job={job} />
          {proposal && <ProposalView proposal={proposal} board={board} />}
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button color="inherit" onClick={leave}>
          {t(proposal ? "dispatch.discard" : "common.close")}
        </Button>
        {proposal ? (
          <Button variant="contained" loading={apply.isPending} onClick={() => apply.mutate()}>
            {t("dispatch.apply")}
          </Button>
        ) : (
          <Button
            variant="contained"
            disabled={!crews.length || start.isPending || job.isRunning}
            onClick={() => start.mutate()}
          >
            {t("dispatch.propose")}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
