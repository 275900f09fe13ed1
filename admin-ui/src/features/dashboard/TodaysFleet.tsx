import { Box, Button, LinearProgress, ListItemButton, Typography } from "@mui/material";
import { Link, useNavigate } from "react-router";
import type { Api } from "../../api/types";
import { Empty, Loaded, Section } from "../../crud/Page";
import { Tag, type Tone } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDuration, formatNumber } from "../../i18n/format";
import { PlainMap, type Pin } from "../../ui/PlainMap";
import { truckColor } from "../../ui/truckColor";
import {
  DELAY_WORTH_SHOWING_S,
  lastReportOf,
  OVERTIME_WORTH_SHOWING_S,
} from "../dispatch/LaneStatus";

type Truck = Api["TruckOfDay"];

const routeOf = ({ driverId }: Truck) => `/route?driverId=${driverId}`;
const colorOf = ({ vehicleId, driverId }: Truck) => truckColor(vehicleId, driverId);

/** The gravest thing that is wrong with its day. */
function troubleOf(truck: Truck): { label: string; tone: Tone } | undefined {
  const { missedWindows, overtimeS, isSilent, delayS } = truck;
  if (missedWindows)
    return { label: plural("timeline.missesWindows", missedWindows), tone: "error" };
  if (overtimeS >= OVERTIME_WORTH_SHOWING_S)
    return { label: t("timeline.overtime", { time: formatDuration(overtimeS) }), tone: "error" };
  if (isSilent) return { label: t("timeline.silent"), tone: "warning" };
  if (delayS >= DELAY_WORTH_SHOWING_S)
    return { label: t("dashboard.delayed", { time: formatDuration(delayS) }), tone: "warning" };
}

export function TodaysFleet() {
  const query = useApi<Api["FleetOfDay"]>("dashboard/today", undefined, {
    refetchInterval: 60_000,
  });
  const board = (
    <Button component={Link} to="/board">
      {t("dashboard.openBoard")}
    </Button>
  );
  return (
    <Section title={t("dashboard.driversToday")} action={board}>
      <Loaded query={query}>
        {({ trucks }) =>
          trucks.length ? <Fleet trucks={trucks} /> : <Empty text={t("dashboard.nobodyDrives")} />
        }
      </Loaded>
    </Section>
  );
}

function Fleet({ trucks }: { trucks: Truck[] }) {
  const navigate = useNavigate();
  const numberOf = (truck: Truck) => String(trucks.indexOf(truck) + 1);
  const located = trucks.filter(({ lat }) => lat !== null);
  const pins: Pin[] = [
    ...located.map((truck) => ({
      lat: truck.lat!,
      lon: truck.lon!,
      title: dotted(truck.fullname, troubleOf(truck)?.label),
      mark: numberOf(truck),
      color: colorOf(truck),
    })),
    ...located.flatMap((truck) =>
      truck.stopsAhead.map(([lat, lon]) => ({
        lat: lat!,
        lon: lon!,
        title: truck.fullname,
        color: colorOf(truck),
      })),
    ),
  ];
  const troubledFirst = trucks.toSorted((a, b) => Number(!troubleOf(a)) - Number(!troubleOf(b)));
  return (
    <>
      {pins.length > 0 && (
        <PlainMap
          keepsView
          label={t("dashboard.driversToday")}
          pins={pins}
          height={320}
          onPinClick={(index) => located[index] && navigate(routeOf(located[index]))}
        />
      )}
      <Box sx={{ mt: 1, columns: "400px", columnGap: 4 }}>
        {troubledFirst.map((truck) => (
          <TruckRow key={truck.driverId} truck={truck} number={numberOf(truck)} />
        ))}
      </Box>
    </>
  );
}

const badge = {
  flex: "none",
  width: 24,
  borderRadius: 3,
  color: "#fff",
  fontSize: 12,
  fontWeight: 600,
  lineHeight: "24px",
  textAlign: "center",
};

function TruckRow({ truck, number }: { truck: Truck; number: string }) {
  const { fullname, vehicleName, lastReport, planned, done, failed } = truck;
  const total = planned + done + failed;
  const trouble = troubleOf(truck);
  return (
    <ListItemButton
      component={Link}
      to={routeOf(truck)}
      sx={{ gap: 1.5, mx: -1, px: 1, py: 0.75, borderRadius: 1, breakInside: "avoid" }}
    >
      <Box sx={{ ...badge, background: colorOf(truck) }}>{number}</Box>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Typography component="div" sx={{ fontWeight: 500 }}>
          {fullname} {trouble && <Tag {...trouble} />}
          {failed > 0 && <Tag label={`${t("states.failed")}: ${failed}`} tone="error" />}
        </Typography>
        <Typography variant="body2" color="textSecondary" noWrap>
          {dotted(vehicleName, lastReport && lastReportOf(lastReport))}
        </Typography>
      </Box>
      <Box sx={{ flex: "none", width: 76, textAlign: "right" }}>
        <span className="unbroken">{`${formatNumber(done + failed)} / ${formatNumber(total)}`}</span>
        <LinearProgress
          variant="determinate"
          value={total ? (100 * (done + failed)) / total : 0}
          aria-label={fullname}
          sx={{ mt: 0.5, height: 6, borderRadius: 1, bgcolor: "action.selected" }}
        />
      </Box>
    </ListItemButton>
  );
}
