import { Alert, Button, Checkbox, FormControlLabel, Typography } from "@mui/material";
import { useState } from "react";
import { Link } from "react-router";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { RecordLink } from "../../crud/fields/references";
import { DialogButton } from "../../crud/form/DialogButton";
import { JobProgress, useJob } from "../../crud/jobs";
import { Empty, Loaded, Page, Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatMoney } from "../../i18n/format";
import { PrintLetters } from "./PrintLetters";
import { ProposalText } from "./ProposalText";
import { Claims } from "./reminders";
import { StepsButton } from "./Steps";

type Proposal = Api["ReminderProposal"];
type Outcome = { mailCount: number; letterCount: number; changedIds: number[] };

const customer = {
  label: "common.customer",
  show: (row: Proposal | Api["HeldReminder"]) => (
    <RecordLink resource="customers" id={row.customerId}>
      {row.customerName}
    </RecordLink>
  ),
} as const;
const amount = {
  label: "payments.amount",
  isNumeric: true,
  show: (row: Proposal | Api["HeldReminder"]) => formatMoney(row.amount),
} as const;

/** Who gets which reminder. Nothing goes out but from here. */
export function RemindingPage() {
  const preview = useApi<Api["ReminderPreview"]>("reminders/preview");
  const [jobId, setJobId] = useState<number>();
  const job = useJob<Outcome>(jobId);
  const outcome = job.result ?? job.partialResult;
  return (
    <Page
      title={t("debts.prepare")}
      parent={{ title: t("debts.debtors"), path: "/debtors" }}
      actions={
        <>
          <StepsButton />
          <PrintLetters />
        </>
      }
    >
      <JobProgress job={job} />
      {outcome && <Sent {...outcome} />}
      <Loaded query={preview}>
        {({ proposals, held }) => (
          <>
            <Proposals proposals={proposals} isBusy={job.isRunning} onStart={setJobId} />
            {held.length > 0 && (
              <Section title={t("debts.held")}>
                <PlainTable<Api["HeldReminder"]>
                  label={t("debts.held")}
                  rows={held}
                  columns={[
                    customer,
                    { label: "debts.why", show: ({ reason }) => t(`debts.holds.${reason}`) },
                    amount,
                  ]}
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Sent({ mailCount, letterCount, changedIds }: Outcome) {
  return (
    <Alert
      severity={changedIds.length ? "warning" : "success"}
      action={
        <Button component={Link} to={pathTo.list("reminders")} color="inherit" size="small">
          {t("debts.reminders")}
        </Button>
      }
    >
      {t("debts.counts", { mailCount, letterCount })}{" "}
      {changedIds.length > 0 && t("debts.changed", { count: changedIds.length })}
    </Alert>
  );
}

interface ProposalsProps {
  proposals: Proposal[];
  isBusy: boolean;
  onStart(jobId: number): void;
}

function Proposals({ proposals, isBusy, onStart }: ProposalsProps) {
  const [leftOut, setLeftOut] = useState<ReadonlySet<number>>(new Set());
  const chosen = proposals.filter(({ customerId }) => !leftOut.has(customerId));
  const mailCount = chosen.filter(({ channel }) => channel === "mail").length;

  function toggle(customerId: number) {
    const next = new Set(leftOut);
    if (!next.delete(customerId)) next.add(customerId);
    setLeftOut(next);
  }

  async function send(_: unknown, key: string) {
    const seen = chosen.map(({ customerId, fingerprint }) => ({ customerId, fingerprint }));
    onStart((await post<Api["Job"]>("reminders/send", { proposals: seen }, key)).id);
  }

  if (!proposals.length)
    return (
      <Section>
        <Empty text={t("debts.noneDue")} />
      </Section>
    );
  return (
    <Section>
      <Row sx={{ mb: 1, pl: 2 }}>
        <FormControlLabel
          label={t("crud.selected", { count: chosen.length })}
          sx={{ mr: "auto" }}
          control={
            <Checkbox
              checked={chosen.length === proposals.length}
              indeterminate={chosen.length > 0 && chosen.length < proposals.length}
              onChange={(_, isAll) =>
                setLeftOut(new Set(isAll ? [] : proposals.map((each) => each.customerId)))
              }
            />
          }
        />
        <Typography sx={{ fontWeight: 650, mr: 1 }}>
          {formatMoney(chosen.reduce((sum, each) => sum + Number(each.amount), 0).toFixed(2))}
        </Typography>
        <DialogButton
          label={t("debts.send")}
          explanation={t("debts.counts", { mailCount, letterCount: chosen.length - mailCount })}
          button={{ variant: "contained", disabled: isBusy || !chosen.length }}
          act={send}
        />
      </Row>
      <PlainTable<Proposal>
        label={t("debts.reminders")}
        rows={proposals}
        columns={[
          {
            label: "common.customer",
            show: (row) => (
              <Row sx={{ flexWrap: "nowrap" }}>
                <Checkbox
                  checked={!leftOut.has(row.customerId)}
                  onChange={() => toggle(row.customerId)}
                  slotProps={{ input: { "aria-label": row.customerName } }}
                  sx={{ p: 0 }}
                />
                {customer.show(row)}
              </Row>
            ),
          },
          {
            label: "debts.channel",
            show: ({ recipients }) => recipients.join(", ") || t("debts.channels.letter"),
          },
          { label: "debts.text", show: (row) => <ProposalText proposal={row} /> },
          { label: "invoices.list", show: ({ claims }) => <Claims claims={claims} /> },
          amount,
        ]}
      />
    </Section>
  );
}
