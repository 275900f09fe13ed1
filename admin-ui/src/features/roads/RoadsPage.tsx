import { Alert, Button, Divider, Stack, TextField, Typography } from "@mui/material";
import { useState } from "react";
import { Link } from "react-router";
import type { Api } from "../../api/types";
import { FileDrop } from "../../crud/FileDrop";
import { JobProgress, ProgressBar } from "../../crud/jobs";
import { Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { MapInUse } from "./MapInUse";
import { useMapBuild, type MapBuild } from "./useMapBuild";

export function RoadsPage() {
  const query = useApi<Api["Roads"]>("roads", undefined, { refetchInterval: 5000 });
  return (
    <Page narrow title={t("roads.title")} parent={{ title: t("crud.settings"), path: "/settings" }}>
      <Loaded query={query}>{(roads) => <Roads roads={roads} />}</Loaded>
    </Page>
  );
}

function Roads({ roads }: { roads: Api["Roads"] }) {
  const build = useMapBuild(roads);
  return (
    <>
      <MapInUse roads={roads} build={build} />
      <BuildProgress build={build} />
      <Section title={t(roads.map ? "roads.replace" : "roads.add")}>
        <Stack spacing={2}>
          <Typography color="textSecondary">{t("roads.about")}</Typography>
          <Download suggestedUrl={roads.suggestedUrl} build={build} />
          <Divider>{t("roads.or")}</Divider>
          <FileDrop
            hint={t("roads.fileHint")}
            accept=".pbf,.osm"
            isBusy={build.isBusy}
            onFile={(file) => build.start({ file })}
          />
        </Stack>
      </Section>
    </>
  );
}

function BuildProgress({ build: { sending, job, stage } }: { build: MapBuild }) {
  if (sending)
    return (
      <Section>
        <ProgressBar label={t("roads.sending")} share={sending.share} onStop={sending.stop} />
      </Section>
    );
  if (job.isRunning)
    return (
      <Section>
        <JobProgress job={job} label={stage && t(`roads.stages.${stage}`)} />
      </Section>
    );
  if (!job.result) return <JobProgress job={job} />;

  const { located, doubtful, notFound } = job.result;
  if (!located && !doubtful && !notFound) return null;
  const hasWorkLeft = doubtful + notFound > 0;
  return (
    <Alert
      severity={hasWorkLeft ? "info" : "success"}
      action={
        hasWorkLeft && (
          <Button component={Link} to="/addresses" color="inherit" size="small">
            {t("places.locating")}
          </Button>
        )
      }
    >
      {t("places.outcome", job.result)}
    </Alert>
  );
}

function Download({ suggestedUrl, build }: { suggestedUrl: string; build: MapBuild }) {
  const [url, setUrl] = useState(suggestedUrl);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        build.start({ url });
      }}
    >
      <Row sx={{ gap: 1.5 }}>
        <TextField
          type="url"
          required
          label={t("roads.url")}
          value={url}
          onChange={({ target }) => setUrl(target.value)}
          sx={{ flex: "1 1 320px", width: "auto", m: 0 }}
        />
        <Button type="submit" variant="contained" disabled={build.isBusy}>
          {t("roads.download")}
        </Button>
      </Row>
    </form>
  );
}
