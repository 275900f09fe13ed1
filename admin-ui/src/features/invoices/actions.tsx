import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from "@mui/material";
import { use, useState } from "react";
import { AutocompleteArrayInput, ListContext } from "react-admin";
import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { installation, today } from "../../api/installation";
import { Problem } from "../../api/problem";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import { pathTo, type BulkProps, type InputProps, type Selection, type Values } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { JobProgress, useJob } from "../../crud/jobs";
import { useAction, useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { dotted, formatDay, formatMoney } from "../../i18n/format";
import { reason } from "../billing/adjustments";
import { text } from "./messages";

type Invoice = Api["Invoice"];
type Outcome = { count?: number; ids?: number[]; refused?: { id: number; customerName: string; code: string }[] };

const JOBS = { issue: text.issuing, send: text.sending, archive: text.archiving };
const f = fieldKinds<Api["CreditRequest"] & Api["Payment"]>();
const paidOn = f.day("paidOn", text.paidOn, { required: true, initial: today });

/** Confirms, runs and reports a job on some invoices. */
export function InvoiceJob({
  name,
  selection,
  label = text[name],
  isMain,
}: {
  name: keyof typeof JOBS;
  selection: Selection;
  label?: Key;
  isMain?: boolean;
}) {
  const [isOpen, setOpen] = useState(false);
  const start = useAction(() => post<Api["Job"]>(`invoices/${name}`, selection));
  const job = useJob<Outcome>(start.data?.id);
  const isListEmpty = use(ListContext)?.total === 0;
  if (name === "send" && !installation.sendsMail) return null;
  function close() {
    setOpen(false);
    start.reset();
  }
  return (
    <>
      <Button variant={isMain ? "contained" : "outlined"} disabled={isListEmpty} onClick={() => setOpen(true)}>
        {t(label)}
      </Button>
      <Dialog open={isOpen} onClose={job.isRunning ? undefined : close} fullWidth maxWidth="xs">
        <DialogTitle>{t(label)}</DialogTitle>
        <DialogContent>
          <Stack spacing={2}>
            <Typography>
              {job.result ? t(text.handled, { count: job.result.count ?? job.result.ids?.length }) : t(JOBS[name])}
            </Typography>
            <JobProgress job={job} />
            {job.result?.refused?.map(({ id, customerName, code }) => (
              <Alert key={id} severity="warning">{`${customerName}: ${new Problem(409, code).message}`}</Alert>
            ))}
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button color="inherit" disabled={job.isRunning} onClick={close}>
            {t(job.id ? common.close : common.back)}
          </Button>
          {!job.id && (
            <Button variant="contained" loading={start.isPending} onClick={() => start.mutate()}>
              {t(label)}
            </Button>
          )}
          {job.result && name === "archive" && (
            <DownloadButton label="ZIP" path={`jobs/${job.id}/file`} name={`${t(text.list)}.zip`} />
          )}
        </DialogActions>
      </Dialog>
    </>
  );
}

function Pay({ selection, onDone }: { selection: Selection; onDone?(): void }) {
  return (
    <DialogButton
      label={t(text.pay)}
      fields={[paidOn]}
      act={(payload, key) => post("invoices/pay", { ...payload, ...selection }, key).then(onDone)}
    />
  );
}

export function InvoiceBulkActions({ selection, onDone }: BulkProps) {
  return (
    <>
      {(["issue", "send", "archive"] as const).map((name) => (
        <InvoiceJob key={name} name={name} selection={selection} />
      ))}
      <Pay selection={selection} onDone={onDone} />
    </>
  );
}

function ChargesInput({ invoiceId, source, label, helperText }: InputProps & { invoiceId: number }) {
  const charges = useApi<Api["Charge"][]>("charges", { invoiceId, range: [0, 4999] }).data ?? [];
  const choices = charges.map(({ id, date, pickupPlace, service, amount }) => ({
    id,
    name: dotted(formatDay(date), pickupPlace.name, service.name, formatMoney(amount!)),
  }));
  return (
    <AutocompleteArrayInput {...{ source, label, helperText, choices }} translateChoice={false} suggestionLimit={100} />
  );
}

function Credit({ invoice }: { invoice: Invoice }) {
  const navigate = useNavigate();
  const [fields] = useState(() => [
    reason,
    f.choice("charges", text.thenWhat, text.then, { required: true }),
    f.custom("chargeIds", text.creditWhat, {
      hint: text.creditWhatHint,
      initial: () => [],
      Input: (props) => <ChargesInput {...props} invoiceId={invoice.id} />,
    }),
  ]);
  async function credit(payload: Values, key: string) {
    const note = await post<Invoice>(`invoices/${invoice.id}/credit`, payload, key);
    await navigate(pathTo.show("invoices", note.id));
  }
  return <DialogButton isDangerous label={t(text.credit)} fields={fields} act={credit} />;
}

export function InvoiceActions({ record: invoice }: { record: Invoice }) {
  const { id, number, version } = invoice;
  const selection = { ids: [id] };
  const file = (format: string) => (
    <DownloadButton
      label={format.toUpperCase()}
      path={`invoices/${id}/${format}`}
      name={`${number ?? t(text.statuses.draft)}.${format}`}
    />
  );
  const isStanding = isAdmin() && number && invoice.status !== "credited";
  return (
    <>
      {isStanding && invoice.kind === "invoice" && <Credit key={id} invoice={invoice} />}
      {isStanding &&
        (invoice.paidOn ? (
          <DialogButton label={t(text.unpay)} act={() => post("invoices/pay", { ...selection, paidOn: null })} />
        ) : (
          <Pay selection={selection} />
        ))}
      {isStanding && <InvoiceJob name="send" selection={selection} />}
      {file("pdf")}
      {number ? (
        file("isdoc")
      ) : (
        <DialogButton
          label={t(text.issue)}
          explanation={t(text.issuing)}
          act={(_, key) => post(`invoices/${id}/issue`, { version }, key)}
        />
      )}
    </>
  );
}
