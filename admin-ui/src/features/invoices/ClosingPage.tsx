import { Alert, Button, Card, Stack, Typography } from "@mui/material";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { DayField } from "../../crud/DayField";
import { pathTo } from "../../crud/descriptor";
import { JobProgress, useJob } from "../../crud/jobs";
import { RelatedList } from "../../crud/list/RelatedList";
import { Loaded, Page, Section } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { monthEnd } from "../../i18n/days";
import { formatMoney } from "../../i18n/format";
import { InvoiceJob } from "./InvoiceJob";
import { invoices } from "./invoices";
import { Obstacles } from "./Obstacles";
import { Pohoda } from "./Pohoda";
import { Warnings } from "./Warnings";

// As a list, so that the table keeps the column that tells a credit note.
const DRAFTS = { status: ["draft"] };
const sumOf = (amounts: string[]) =>
  formatMoney(amounts.reduce((sum, amount) => sum + Number(amount), 0).toFixed(2));

export function ClosingPage() {
  const [{ toDate, jobId }, change] = useUrlState({ toDate: monthEnd(today(), -1), jobId: "" });
  const closing = useApi<Api["Closing"]>("invoices/closing", { toDate });
  const job = useJob<{ invoiceIds: number[] }>(jobId);
  const run = useAction(async (customerIds: number[]) => {
    const { id } = await post<Api["Job"]>("invoices/run", { toDate, customerIds });
    change({ jobId: String(id) });
  });
  const issued = {
    closing: toDate,
    status: ["issued", "sent", "paid", "pastDue", "credited", "writtenOff"],
  };
  return (
    <Page
      narrow
      title={t("invoices.closing")}
      parent={{ title: t("invoices.list"), path: pathTo.list("invoices") }}
      actions={
        <DayField
          label={t("invoices.upTo")}
          value={toDate}
          onChange={(day) => change({ toDate: day })}
        />
      }
    >
      <Section title={t("invoices.steps.check")}>
        <Loaded query={closing}>
          {(data) => {
            const { customers } = data;
            const ready = customers.filter(({ isReady, net }) => isReady && Number(net));
            const owedBack = customers.map((each) => each.owedBack).filter(Number);
            const waiting = customers.filter(({ isReady }) => !isReady);
            const amount = sumOf(ready.map(({ net }) => net));
            return (
              <Stack spacing={2} useFlexGap>
                <Warnings closing={data} />
                {waiting.length > 0 && (
                  <>
                    <Typography>{t("invoices.notReady")}</Typography>
                    <Obstacles rows={waiting} toDate={toDate} onDraft={(id) => run.mutate([id])} />
                  </>
                )}
                {owedBack.length > 0 && (
                  <Alert severity="info">
                    {t("closing.owedBack", { count: owedBack.length, amount: sumOf(owedBack) })}
                  </Alert>
                )}
                {ready.length + waiting.length > 0 && (
                  <Typography sx={{ fontWeight: 600 }}>
                    {t("invoices.ready", { count: ready.length, amount })}
                  </Typography>
                )}
                {!customers.length && <Alert severity="success">{t("invoices.allBilled")}</Alert>}
                <JobProgress job={job} />
                {job.partialResult && (
                  <Typography>
                    {t("closing.handledInPart", { count: job.partialResult.invoiceIds.length })}
                  </Typography>
                )}
                <Button
                  variant="contained"
                  disabled={!ready.length && !owedBack.length}
                  loading={run.isPending || job.isRunning}
                  onClick={() => run.mutate([])}
                  sx={{ alignSelf: "flex-start" }}
                >
                  {t("invoices.run")}
                </Button>
              </Stack>
            );
          }}
        </Loaded>
      </Section>
      <Card component="section" aria-label={t("invoices.steps.draft")}>
        <Typography variant="h2" sx={{ p: 2.5 }}>
          {t("invoices.steps.draft")}
        </Typography>
        <RelatedList
          descriptor={invoices}
          filter={DRAFTS}
          actions={
            <InvoiceJob
              name="issue"
              label="invoices.issueAll"
              selection={{ filter: DRAFTS }}
              isMain
            />
          }
        />
      </Card>
      <Card component="section" aria-label={t("invoices.steps.deliver")}>
        <Typography variant="h2" sx={{ p: 2.5 }}>
          {t("invoices.steps.deliver")}
        </Typography>
        <RelatedList
          descriptor={invoices}
          filter={issued}
          actions={
            <>
              <InvoiceJob name="send" selection={{ filter: { ...issued, isSent: false } }} />
              <InvoiceJob name="archive" selection={{ filter: issued }} />
              <Pohoda day={toDate} />
            </>
          }
        />
      </Card>
    </Page>
  );
}
