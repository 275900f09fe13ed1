import { Alert, Button, Stack, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { dotted, formatDistance, formatInstant, formatNumber } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import type { MapBuild } from "./useMapBuild";

export function MapInUse({ roads, build }: { roads: Api["Roads"]; build: MapBuild }) {
  const { map } = roads;
  if (!map) return <WhatRoutesUse roads={roads} />;
  const rebuild = map.canRebuild && (
    <Button disabled={build.isBusy} onClick={() => build.start("lastExtract")}>
      {t("roads.rebuild")}
    </Button>
  );
  return (
    <Section title={t("roads.inUse")} action={rebuild}>
      <Stack spacing={1.5}>
        <WhatRoutesUse roads={roads} />
        {map.placesCroppedOff > 0 && (
          <Alert severity="warning">
            {t(map.canRebuild ? "roads.croppedOff" : "roads.croppedOffAndGone", {
              count: formatNumber(map.placesCroppedOff),
            })}
          </Alert>
        )}
        {map.placesBeyondExtract > 0 && (
          <Alert severity="warning">
            {t("roads.beyondExtract", { count: formatNumber(map.placesBeyondExtract) })}
          </Alert>
        )}
        <Typography color="textSecondary" sx={{ overflowWrap: "anywhere" }}>
          {dotted(
            map.source,
            formatInstant(map.builtAt),
            t("roads.length", { distance: formatDistance(1000 * map.roadKm) }),
            t("roads.addresses", { count: formatNumber(map.addresses) }),
          )}
        </Typography>
        <Area key={map.builtAt} {...map.area} />
      </Stack>
    </Section>
  );
}

function WhatRoutesUse({ roads }: { roads: Api["Roads"] }) {
  if (roads.hasOutsideServer) return <Alert severity="info">{t("roads.outsideServer")}</Alert>;
  if (!roads.map) return <Alert severity="info">{t("roads.none")}</Alert>;
  if (!roads.isServing) return <Alert severity="warning">{t("roads.starting")}</Alert>;
  if (roads.map.yardsOutside) return <Alert severity="warning">{t("roads.yardOutside")}</Alert>;
  return <Alert severity="success">{t("roads.serving")}</Alert>;
}

function Area({ south, west, north, east }: Api["Box"]) {
  const corners: [number, number][] = [
    [south, west],
    [north, west],
    [north, east],
    [south, east],
  ];
  const title = t("roads.area");
  return (
    <PlainMap
      label={title}
      height={220}
      keepsView
      pins={corners.map(([lat, lon]) => ({ lat, lon, title }))}
      line={[...corners, [south, west]]}
    />
  );
}
