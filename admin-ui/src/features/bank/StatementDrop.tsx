import { Alert, Button, Stack } from "@mui/material";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../../api/client";
import { messageOf, Problem } from "../../api/problem";
import type { Api } from "../../api/types";
import { FileDrop } from "../../crud/FileDrop";
import { JobProgress, useJob } from "../../crud/jobs";
import { Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { isKey, t, type NameIn } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney, formatNumber } from "../../i18n/format";

const MAX_BYTES = 20_000_000;

interface SkippedItem {
  date: string;
  amount: string;
  currency: string;
  variableSymbol: string | null;
  name: string | null;
  reason: NameIn<"bank.skips">;
}

interface Result {
  matched: number;
  unmatched: number;
  skipped: number;
  skippedItems: SkippedItem[];
}

export function StatementDrop({ jobId, onStart }: { jobId: string; onStart(id: string): void }) {
  const job = useJob<Result>(jobId);
  const start = useMutation({
    async mutationFn(file: File) {
      onStart("");
      if (file.size > MAX_BYTES) throw new Problem(413, "REQUEST_ENTITY_TOO_LARGE");
      const { id } = await request<Api["Job"]>("payments/import", { method: "POST", body: file });
      onStart(String(id));
    },
  });
  return (
    <Section>
      <Stack spacing={2}>
        <FileDrop
          hint={t("bank.drop")}
          accept=".gpc,.abo,.xml,.csv,.txt"
          isBusy={start.isPending || job.isRunning}
          onFile={start.mutate}
        />
        {start.error && (
          <Alert severity="error">{`${start.variables.name}: ${refusalOf(start.error)}`}</Alert>
        )}
        <JobProgress job={job} />
        {job.result && <Outcome key={jobId} {...job.result} />}
      </Stack>
    </Section>
  );
}

function refusalOf(error: Error) {
  const key = error instanceof Problem && `bank.refusals.${error.code}`;
  if (!key || !isKey(key)) return messageOf(error);
  const { difference = "0", ...details } = error.errors;
  return `${t(key, { ...details, difference: formatMoney(difference) })} ${t("bank.nothingStored")}`;
}

function Outcome({ matched, unmatched, skipped, skippedItems }: Result) {
  const [isOpen, setOpen] = useState(false);
  const reasons = [...new Set(skippedItems.map(({ reason }) => reason))];
  const itemsWith = (reason: string) => skippedItems.filter((item) => item.reason === reason);
  return (
    <>
      <Alert severity="success">{t("bank.loaded", { matched, unmatched, skipped })}</Alert>
      {skipped > 0 && (
        <Row>
          {reasons.map((reason) => (
            <Tag
              key={reason}
              label={`${t(`bank.skips.${reason}`)}: ${formatNumber(itemsWith(reason).length)}`}
              tone={reason === "reversal" || reason === "otherCurrency" ? "warning" : "neutral"}
            />
          ))}
          <Button size="small" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {t("bank.skipped")}
          </Button>
        </Row>
      )}
      {isOpen && (
        <PlainTable
          label={t("bank.skipped")}
          rows={reasons.flatMap(itemsWith)}
          maxHeight={360}
          columns={[
            { label: "common.date", show: ({ date }) => formatDay(date) },
            { label: "payments.amount", show: amountOf, isNumeric: true },
            { label: "bank.party", show: (item) => dotted(item.name, item.variableSymbol) },
            { label: "bank.why", show: ({ reason }) => t(`bank.skips.${reason}`) },
          ]}
        />
      )}
    </>
  );
}

function amountOf({ amount, currency }: SkippedItem) {
  return currency === "CZK" ? formatMoney(amount) : `${formatNumber(amount)} ${currency}`;
}
