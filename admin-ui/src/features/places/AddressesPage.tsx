import { Alert, Button, Chip, Stack, Typography } from "@mui/material";
import { Link } from "react-router";
import { post, put, request } from "../../api/client";
import { Problem } from "../../api/problem";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { FileDrop } from "../../crud/FileDrop";
import { JobProgress, useJob } from "../../crud/jobs";
import { Empty, Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useAction, useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { addressOf } from "../../ui/address";
import { MapCredit } from "./MapCredit";
import { describeAddress } from "./StreetInput";

const MAX_BYTES = 200_000_000;

export function AddressesPage() {
  const [{ job: jobId }, change] = useUrlState({ job: "" });
  const job = useJob<Record<"located" | "doubtful" | "notFound", number>>(jobId);
  const loaded = useApi<Api["Register"]>("addresses/register").data;
  const towns = loaded?.towns;
  const start = useAction(async (file?: File) => {
    if (file && file.size > MAX_BYTES) throw new Problem(413, "REQUEST_ENTITY_TOO_LARGE");
    const started = await (file
      ? request<Api["Job"]>("addresses/register", { method: "POST", body: file })
      : post<Api["Job"]>("addresses/locate"));
    change({ job: String(started.id) });
  });
  const isBusy = start.isPending || job.isRunning;
  return (
    <Page
      narrow
      title={t("places.locating")}
      parent={{ title: t("places.list"), path: pathTo.list("pickupPlaces") }}
    >
      <Section
        title={t("places.register")}
        action={
          !!towns && (
            <Typography color="textSecondary">
              {t("places.townsLoaded", { count: towns })}
            </Typography>
          )
        }
      >
        <Stack spacing={2}>
          <FileDrop
            hint={t("places.registerHint")}
            accept=".zip,.csv"
            isBusy={isBusy}
            onFile={start.mutate}
          />
          <JobProgress job={job} />
          {job.result && <Alert severity="success">{t("places.outcome", job.result)}</Alert>}
        </Stack>
      </Section>
      {loaded && <MapAddresses isLoaded={loaded.hasMapAddresses} />}
      <Section
        title={t("places.doubtful")}
        action={
          (!!towns || loaded?.hasMapAddresses) && (
            <Button disabled={isBusy} onClick={() => start.mutate(undefined)}>
              {t("places.locateNow")}
            </Button>
          )
        }
      >
        <DoubtfulMatches />
        <Button component={Link} to={pathTo.list("pickupPlaces", { isLocated: false })}>
          {t("places.allUnlocated")}
        </Button>
      </Section>
    </Page>
  );
}

function MapAddresses({ isLoaded }: { isLoaded: boolean }) {
  return (
    <Section
      title={t("places.mapAddresses")}
      action={
        can("upload", "roads") && (
          <Button component={Link} to="/roads">
            {t("roads.title")}
          </Button>
        )
      }
    >
      <Typography>{t(isLoaded ? "places.mapInUse" : "places.noMap")}</Typography>
      {isLoaded && <MapCredit sx={{ mt: 1 }} />}
    </Section>
  );
}

function DoubtfulMatches() {
  // Settled matches leave the list, and the next ones move up.
  const query = useApi<Api["AddressMatch"][]>("addressMatches", { range: [0, 49] });
  const accept = useAction(({ id, lat, lon }: { id: number; lat: number; lon: number }) =>
    put(`pickupPlaces/${id}`, { lat, lon }),
  );
  return (
    <Loaded query={query}>
      {(matches) =>
        matches.length ? (
          matches.map(({ place, candidates }) => (
            <Row
              key={place.id}
              role="group"
              aria-label={place.name}
              sx={{ py: 1.5, borderBottom: 1, borderColor: "divider" }}
            >
              <Typography sx={{ width: "100%" }}>
                <strong>{place.name}</strong>
                {` · ${addressOf(place)}`}
              </Typography>
              {candidates.map((address, index) => (
                <Chip
                  key={index}
                  variant="outlined"
                  color="primary"
                  label={describeAddress(address)}
                  disabled={accept.isPending}
                  onClick={() => accept.mutate({ ...address, id: place.id })}
                />
              ))}
              <Button size="small" component={Link} to={pathTo.edit("pickupPlaces", place.id)}>
                {t("places.pickOnMap")}
              </Button>
            </Row>
          ))
        ) : (
          <Empty text={t("places.noneDoubtful")} />
        )
      }
    </Loaded>
  );
}
