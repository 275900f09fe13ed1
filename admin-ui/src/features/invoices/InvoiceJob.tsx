import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
  Typography,
} from "@mui/material";
import { use, useState, type ReactNode } from "react";
import { ListContext } from "react-admin";
import { post } from "../../api/client";
import { installation } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Selection, Values } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { JobProgress, useJob } from "../../crud/jobs";
import { useAction } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { DayBox } from "../../crud/DayField";
import { Numbers, Refusals, useProspects, type Refusal } from "./Numbers";

type Outcome = { count?: number; ids?: number[]; refused?: Refusal[] };

const EXPLANATIONS = {
  issue: "invoices.issuing",
  send: "invoices.sending",
  archive: "invoices.archiving",
} as const;

interface JobProps {
  name: keyof typeof EXPLANATIONS;
  selection: Selection;
  label?: Key;
}
type DialogProps = Required<JobProps> & { onClose(): void };

/** Confirms, runs and reports a job on some invoices. */
export function InvoiceJob({
  name,
  selection,
  label = `invoices.${name}`,
  isMain,
}: JobProps & { isMain?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const isListEmpty = use(ListContext)?.total === 0;
  if (name === "send" && !installation.sendsMail) return null;
  const Confirm = name === "issue" ? IssueDialog : JobDialog;
  return (
    <>
      <Button
        variant={isMain ? "contained" : "outlined"}
        disabled={isListEmpty}
        onClick={() => setOpen(true)}
      >
        {t(label)}
      </Button>
      {isOpen && <Confirm {...{ name, selection, label }} onClose={() => setOpen(false)} />}
    </>
  );
}

function IssueDialog(props: DialogProps) {
  // Undefined while it is mistyped.
  const [typed, setTyped] = useState<string | undefined>("");
  const issueDate = typed || undefined;
  const prospects = useProspects(props.selection, issueDate);
  const canStart =
    !prospects.isFetching && !!prospects.data?.some(({ number }) => number) && typed !== undefined;
  return (
    <JobDialog {...props} options={{ issueDate }} canStart={canStart}>
      <DayBox
        label={t("invoices.issueDate")}
        helperText={t("closing.dateForAll")}
        value={typed ?? ""}
        onChange={setTyped}
      />
      <Numbers query={prospects} />
    </JobDialog>
  );
}

function JobDialog({
  name,
  selection,
  label,
  onClose,
  options,
  canStart = true,
  children,
}: DialogProps & { options?: Values; canStart?: boolean; children?: ReactNode }) {
  const start = useAction(() => post<Api["Job"]>(`invoices/${name}`, { ...selection, ...options }));
  const job = useJob<Outcome>(start.data?.id);
  const outcome = job.result ?? job.partialResult;
  const count = outcome?.count ?? outcome?.ids?.length;
  return (
    <Dialog open onClose={job.isRunning ? undefined : onClose} fullWidth maxWidth="xs">
      <DialogTitle>{t(label)}</DialogTitle>
      <DialogContent>
        <Stack spacing={2} useFlexGap>
          {!outcome && <Typography>{t(EXPLANATIONS[name])}</Typography>}
          {!job.id && children}
          <JobProgress job={job} />
          {outcome && (
            <Typography>
              {t(job.result ? "invoices.handled" : "closing.handledInPart", { count })}
            </Typography>
          )}
          <Refusals refused={outcome?.refused ?? []} />
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button color="inherit" disabled={job.isRunning} onClick={onClose}>
          {t(job.id ? "common.close" : "common.back")}
        </Button>
        {!job.id && (
          <Button
            variant="contained"
            disabled={!canStart}
            loading={start.isPending}
            onClick={() => start.mutate()}
          >
            {t(label)}
          </Button>
        )}
        {job.result && name === "archive" && (
          <DownloadButton
            label="ZIP"
            path={`jobs/${job.id}/file`}
            name={`${t("invoices.list")}.zip`}
          />
        )}
      </DialogActions>
    </Dialog>
  );
}
