import { Alert, Button, Step, StepLabel, Stepper } from "@mui/material";
import { useState } from "react";
import { Link } from "react-router";
import { newIdempotencyKey, post, request } from "../../api/client";
import { download } from "../../api/download";
import { Problem } from "../../api/problem";
import type { Api } from "../../api/types";
import { ActionBar } from "../../crud/ActionBar";
import { FileDrop } from "../../crud/FileDrop";
import { JobProgress, useJob } from "../../crud/jobs";
import { Page, Section } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn, t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import type { Mapping } from "./mapping";
import { MappingStep, type Reading } from "./MappingStep";
import { Outcome, type Report } from "./Outcome";

const MAX_BYTES = 50_000_000;

interface Source {
  upload: Api["Name"];
  reading: Reading;
  preview: Api["SheetPreview"];
  mapping: Mapping;
}

async function read(upload: Api["Name"], reading: Reading = {}): Promise<Source> {
  const preview = await post<Api["SheetPreview"]>("imports/preview", {
    uploadId: upload.id,
    ...reading,
  });
  return { upload, reading, preview, mapping: preview.mapping as unknown as Mapping };
}

export default function ImportPage() {
  const [source, setSource] = useState<Source>();
  const [dryRunId, setDryRunId] = useState("");
  // The real run is in the address, so that a reload still shows how it went.
  const [{ job: runId }, change] = useUrlState({ job: "" });
  const job = useJob<Report>(runId || dryRunId);
  const isAllHeld = !!job.result && job.result.problems.length >= job.result.rows;
  const step = runId ? 3 : dryRunId ? 2 : source ? 1 : 0;

  const template = useAction(() => download("imports/template", "ASO import.xlsx"));
  const reread = useAction(async (reading: Reading) =>
    setSource(await read(source!.upload, reading)),
  );
  const upload = useAction(async (file: File) => {
    if (file.size > MAX_BYTES) throw new Problem(413, "FILE_TOO_LARGE");
    setSource(
      await read(
        await request("imports/files", {
          method: "POST",
          query: { name: file.name.slice(0, 200) },
          body: file,
        }),
      ),
    );
  });
  // A double click comes before the button is disabled, and must not start a second job.
  const [key, setKey] = useState(newIdempotencyKey);
  const start = useAction(async (dryRun: boolean) => {
    const { upload, reading, mapping } = source!;
    const body = { uploadId: upload.id, ...reading, mapping, dryRun };
    const started = post<Api["Job"]>("imports", body, key);
    const id = String((await started.finally(() => setKey(newIdempotencyKey()))).id);
    if (dryRun) setDryRunId(id);
    else change({ job: id });
  });

  function startOver() {
    setSource(undefined);
    setDryRunId("");
    change({ job: "" });
  }

  const action = step ? (
    <Button disabled={job.isRunning} onClick={startOver}>
      {t("imports.anotherFile")}
    </Button>
  ) : (
    <Button onClick={() => template.mutate()}>{t("imports.template")}</Button>
  );
  return (
    <Page narrow title={t("imports.title")} actions={action}>
      <Stepper activeStep={runId && job.result ? 4 : step} alternativeLabel>
        {Object.values(keysIn("imports.steps")).map((label) => (
          <Step key={label}>
            <StepLabel>{t(label)}</StepLabel>
          </Step>
        ))}
      </Stepper>
      {step === 0 && (
        <Section>
          <FileDrop
            hint={t("imports.dropHint")}
            accept=".xlsx,.xls,.ods,.csv,.txt,.tsv,.json,.geojson"
            isBusy={upload.isPending}
            onFile={upload.mutate}
          />
        </Section>
      )}
      {step === 1 && source && (
        <MappingStep
          {...source}
          name={source.upload.name}
          isBusy={start.isPending || reread.isPending}
          onReread={reread.mutate}
          onChange={(mapping) => setSource({ ...source, mapping })}
          onTry={() => start.mutate(true)}
        />
      )}
      {step > 1 && <JobProgress job={job} />}
      {job.result &&
        (isAllHeld ? (
          <Alert severity="warning">{t("imports.allHeld")}</Alert>
        ) : (
          <Alert severity={runId ? "success" : "info"}>
            {t(runId ? "imports.finished" : "imports.foreseen")}
          </Alert>
        ))}
      {job.result && <Outcome report={job.result} jobId={runId || dryRunId} />}
      {step > 1 && !job.isRunning && (
        <ActionBar>
          {job.result && !runId && !isAllHeld && (
            <Button
              variant="contained"
              loading={start.isPending}
              onClick={() => start.mutate(false)}
            >
              {t("imports.runIt")}
            </Button>
          )}
          {!runId && (
            <Button
              variant={isAllHeld ? "contained" : "text"}
              color={isAllHeld ? "primary" : "inherit"}
              onClick={() => setDryRunId("")}
            >
              {t("common.back")}
            </Button>
          )}
          {job.result && runId && <NextSteps />}
        </ActionBar>
      )}
    </Page>
  );
}

function NextSteps() {
  const unlocated = useApi<Api["Dashboard"]>("dashboard").data?.attention.unlocated;
  return (
    <>
      <Button variant="contained" component={Link} to="/calendar">
        {t("imports.openCalendar")}
      </Button>
      {!!unlocated && (
        <Button
          variant="outlined"
          component={Link}
          to="/addresses"
        >{`${t("places.locating")} (${formatNumber(unlocated)})`}</Button>
      )}
    </>
  );
}
