import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Stack,
  Typography,
} from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { getPage, post } from "../../api/client";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { DownloadButton } from "../../crud/DownloadButton";
import { JobProgress, useJob } from "../../crud/jobs";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

const WAITING = { filter: { channel: "letter", status: "waiting" }, range: [0, 0] };

/** The reminders that go by post, as one PDF. */
export function PrintLetters() {
  const [isOpen, setOpen] = useState(false);
  const { data } = useQuery({
    queryKey: ["waitingLetters"],
    queryFn: () => getPage("reminders", WAITING),
  });
  if (!can("print_waiting", "reminders")) return null;
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t("debts.print") + (data?.total ? ` (${data.total})` : "")}
      </Button>
      {isOpen && <Printing onClose={() => setOpen(false)} />}
    </>
  );
}

function Printing({ onClose }: { onClose(): void }) {
  const [repeatsToday, setRepeats] = useState(false);
  const start = useAction(() => post<Api["Job"]>("reminders/print", { repeatsToday }));
  const job = useJob<{ count: number; withdrawnCount: number }>(start.data?.id);
  return (
    <Dialog open onClose={job.isRunning ? undefined : onClose} fullWidth maxWidth="xs">
      <DialogTitle>{t("debts.print")}</DialogTitle>
      <DialogContent>
        <Stack spacing={2}>
          <Typography>
            {job.result ? t("debts.printOutcome", job.result) : t("debts.printing")}
          </Typography>
          {!job.id && (
            <FormControlLabel
              label={t("debts.printAgain")}
              control={<Checkbox checked={repeatsToday} onChange={(_, is) => setRepeats(is)} />}
            />
          )}
          <JobProgress job={job} />
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button color="inherit" disabled={job.isRunning} onClick={onClose}>
          {t("common.close")}
        </Button>
        {!job.id && (
          <Button variant="contained" loading={start.isPending} onClick={() => start.mutate()}>
            {t("debts.print")}
          </Button>
        )}
        {!!job.result?.count && (
          <DownloadButton
            label="PDF"
            path={`jobs/${job.id}/file`}
            name={`${t("debts.reminders")} ${today()}.pdf`}
          />
        )}
      </DialogActions>
    </Dialog>
  );
}
