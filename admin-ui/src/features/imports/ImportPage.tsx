import { Alert, Button, CircularProgress, Step, StepLabel, Stepper } from "@mui/material";
import { useState } from "react";
import { Link } from "react-router";
import { newIdempotencyKey, post, request } from "../../api/client";
import { download } from "../../api/download";
import { Problem } from "../../api/problem";
import { can } from "../../api/rights";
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
import { Assumptions } from "./Assumptions";
import { HeldRows, type Correction } from "./HeldRows";
import { Points, Totals, type Report } from "./Outcome";
import { RecentImports } from "./RecentImports";
import { SavedMappings } from "./SavedMappings";
import { Questions, Schedules } from "./Schedules";

const MAX_BYTES = 50_000_000;

interface Source {
  upload: Api["Name"];
  reading: Reading;
  preview: Api["SheetPreview"];
  mapping: Mapping;
  corrections: Correction[];
}

async function read(upload: Api["Name"], reading: Reading = {}): Promise<Source> {
  const preview = await post<Api["SheetPreview"]>("imports/preview", {
    uploadId: upload.id,
    ...reading,
  });
  return {
    upload,
    reading,
    preview,
    mapping: preview.mapping as unknown as Mapping,
    corrections: [],
  };
}

export default function ImportPage() {
  const [source, setSource] = useState<Source>();
  const [dryRunId, setDryRunId] = useState("");
  // The real run is in the address, so that a reload still shows how it went.
  const [{ job: runId }, change] = useUrlState({ job: "" });
  const job = useJob<Report>(runId || dryRunId);
  // While an answer or a correction is tried, the last dry run stays on the screen.
  const [earlier, setEarlier] = useState<Report>();
  const report = job.result ?? (job.isRunning ? earlier : undefined);
  const isAllHeld = !!report && report.problems.length >= report.rows;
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
  const start = useAction(async ({ from, dryRun }: { from: Source; dryRun: boolean }) => {
    const { upload, reading, mapping, corrections } = from;
    const body = { uploadId: upload.id, ...reading, mapping, corrections, dryRun };
    const started = post<Api["Job"]>("imports", body, key);
    const id = String((await started.finally(() => setKey(newIdempotencyKey()))).id);
    setEarlier(dryRun && dryRunId ? report : undefined);
    setSource(from);
    if (dryRun) setDryRunId(id);
    else change({ job: id });
  });
  const isBusy = start.isPending || job.isRunning;
  const tryWith = (changes: Partial<Source>) =>
    start.mutate({ from: { ...source!, ...changes }, dryRun: true });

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
          onTry={() => tryWith({})}
        />
      )}
      {step > 1 && !report && <JobProgress job={job} />}
      {report &&
        (isAllHeld && !report.questions?.length ? (
          <Alert severity="warning">{t("imports.allHeld")}</Alert>
        ) : (
          <Alert
            severity={runId ? "success" : "info"}
            icon={isBusy ? <CircularProgress size={22} /> : undefined}
          >
            {t(runId ? "imports.finished" : "imports.foreseen")}
          </Alert>
        ))}
      {report && <Totals report={report} />}
      {report && step === 2 && source && (
        <DryRun report={report} source={source} jobId={dryRunId} isBusy={isBusy} onTry={tryWith} />
      )}
      {report && step === 3 && report.problems.length > 0 && (
        <HeldRows problems={report.problems} jobId={runId} />
      )}
      {report && step === 3 && <Assumptions report={report} />}
      {(step === 0 || (step === 3 && !job.isRunning)) && <RecentImports onUndone={startOver} />}
      {step > 1 && !job.isRunning && (
        <ActionBar>
          {job.result && !runId && !isAllHeld && (
            <Button
              variant="contained"
              loading={start.isPending}
              onClick={() => start.mutate({ from: source!, dryRun: false })}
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
          {job.result && !runId && source && <SavedMappings mapping={source.mapping} />}
        </ActionBar>
      )}
    </Page>
  );
}

interface DryRunProps {
  report: Report;
  source: Source;
  jobId: string;
  isBusy: boolean;
  onTry(changes: Partial<Source>): void;
}

function DryRun({ report, source, jobId, isBusy, onTry }: DryRunProps) {
  const { questions = [], schedules = [], heldCells = {} } = report;
  const { mapping, corrections } = source;
  // A row that is alone with its wording may be a slip, so it can be retyped too.
  const asked = new Set(questions.flatMap(({ rows }) => (rows.length > 1 ? rows : [])));
  const problems = report.problems.filter(({ row }) => !asked.has(row));
  const onCorrect = (more: Correction[]) => onTry({ corrections: [...corrections, ...more] });
  return (
    <>
      <Questions
        questions={questions}
        wordings={mapping.wordings ?? {}}
        isBusy={isBusy}
        onChange={(wordings) => onTry({ mapping: { ...mapping, wordings } })}
      />
      {problems.length > 0 && (
        <HeldRows
          problems={problems}
          jobId={jobId}
          fixing={{ cells: heldCells, isBusy, onCorrect }}
        />
      )}
      <Schedules schedules={schedules} />
      <Assumptions report={report} />
      <Points report={report} />
    </>
  );
}

function NextSteps() {
  const dashboard = useApi<Api["Dashboard"]>("dashboard").data;
  const unlocated = dashboard?.attention.unlocated;
  const needsMap = !!dashboard && !dashboard.setup.map && can("upload", "roads");
  return (
    <>
      {needsMap && (
        <Button variant="contained" component={Link} to="/roads">
          {t("dashboard.steps.map")}
        </Button>
      )}
      <Button variant={needsMap ? "outlined" : "contained"} component={Link} to="/calendar">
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
