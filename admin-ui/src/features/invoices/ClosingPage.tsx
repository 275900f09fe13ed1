import { Alert, Button, Card, Stack, Typography } from "@mui/material";
import { Link } from "react-router";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { DayField } from "../../crud/DayField";
import { pathTo } from "../../crud/descriptor";
import { JobProgress, useJob } from "../../crud/jobs";
import { RelatedList } from "../../crud/list/RelatedList";
import { text as crud } from "../../crud/messages";
import { Loaded, Page, Section } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { monthEnd, monthStart } from "../../i18n/days";
import { formatMoney } from "../../i18n/format";
import { InvoiceJob } from "./actions";
import { invoices } from "./invoices";
import { text } from "./messages";
import { detailsInWords, Obstacles } from "./Obstacles";

const DRAFTS = { status: "draft" };

export function ClosingPage() {
  const [{ toDate, jobId }, change] = useUrlState({ toDate: monthEnd(today(), -1), jobId: "" });
  const closing = useApi<Api["Closing"]>("invoices/closing", { toDate });
  const job = useJob(jobId);
  const run = useAction(async (customerIds: number[]) => {
    const { id } = await post<Api["Job"]>("invoices/run", { toDate, customerIds });
    change({ jobId: String(id) });
  });
  const issued = { fromDate: monthStart(toDate), toDate, status: ["issued", "sent", "paid", "pastDue", "credited"] };
  return (
    <Page
      narrow
      title={t(text.closing)}
      parent={{ title: t(text.list), path: pathTo.list("invoices") }}
      actions={<DayField label={t(text.upTo)} value={toDate} onChange={(day) => change({ toDate: day })} />}
    >
      <Section title={t(text.steps.check)}>
        <Loaded query={closing}>
          {({ companyMissing, customers }) => {
            const ready = customers.filter(({ isReady }) => isReady);
            const waiting = customers.filter(({ isReady }) => !isReady);
            const amount = formatMoney(ready.reduce((sum, { net }) => sum + Number(net), 0).toFixed(2));
            return (
              <Stack spacing={2} useFlexGap>
                {companyMissing.length > 0 && (
                  <Alert
                    severity="error"
                    action={
                      <Button component={Link} to="/company" color="inherit">
                        {t(crud.edit)}
                      </Button>
                    }
                  >
                    {t(text.companyLacks, { fields: detailsInWords(companyMissing) })}
                  </Alert>
                )}
                {waiting.length > 0 && (
                  <>
                    <Typography>{t(text.notReady)}</Typography>
                    <Obstacles rows={waiting} toDate={toDate} onDraft={(id) => run.mutate([id])} />
                  </>
                )}
                <Alert severity={customers.length ? "info" : "success"}>
                  {customers.length ? t(text.ready, { count: ready.length, amount }) : t(text.allBilled)}
                </Alert>
                <JobProgress job={job} />
                <Button
                  variant="contained"
                  disabled={!ready.length}
                  loading={run.isPending || job.isRunning}
                  onClick={() => run.mutate([])}
                  sx={{ alignSelf: "flex-start" }}
                >
                  {t(text.run)}
                </Button>
              </Stack>
            );
          }}
        </Loaded>
      </Section>
      <Card component="section" aria-label={t(text.steps.draft)}>
        <Typography variant="h2" sx={{ p: 2.5 }}>
          {t(text.steps.draft)}
        </Typography>
        <RelatedList
          descriptor={invoices}
          filter={DRAFTS}
          actions={<InvoiceJob name="issue" label={text.issueAll} selection={{ filter: DRAFTS }} isMain />}
        />
      </Card>
      <Card component="section" aria-label={t(text.steps.deliver)}>
        <Typography variant="h2" sx={{ p: 2.5 }}>
          {t(text.steps.deliver)}
        </Typography>
        <RelatedList
          descriptor={invoices}
          filter={issued}
          actions={
            <>
              <InvoiceJob name="send" selection={{ filter: { ...issued, status: "issued" } }} />
              <InvoiceJob name="archive" selection={{ filter: issued }} />
            </>
          }
        />
      </Card>
    </Page>
  );
}
