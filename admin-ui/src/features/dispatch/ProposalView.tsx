import { Alert, Table, TableBody, TableCell, TableHead, TableRow } from "@mui/material";
import type { Api } from "../../api/types";
import { plural, t } from "../../i18n/catalogue";
import { formatDistance, formatDuration, formatKilograms, formatNumber } from "../../i18n/format";
import { FarStops } from "./FarStops";
import { movesIn } from "./lanes";
import { LeftOver } from "./LeftOver";
import { SeveralLoads } from "./SeveralLoads";

export function ProposalView({
  proposal,
  board,
}: {
  proposal: Api["Proposal"];
  board: Api["Board"];
}) {
  const { before, unassigned, defaults } = proposal;
  const routes = proposal.routes.map((route) => ({
    ...route,
    pickupCount: new Set(route.stops.flatMap((stop) => stop.pickupIds)).size,
  }));
  const dropped = movesIn(proposal, board).flatMap((move) => (move.driverId ? [] : move.pickupIds));
  const sum = (name: keyof Api["DayTotals"]) =>
    routes.reduce((total, route) => total + route[name], 0);
  const after = {
    pickupCount: sum("pickupCount"),
    distanceM: sum("distanceM"),
    durationS: sum("durationS"),
  };
  return (
    <>
      <Table size="small">
        <TableHead>
          <TableRow>
            <TableCell component="td" />
            {(["common.pickups", "dispatch.distance", "dispatch.time"] as const).map((heading) => (
              <TableCell key={heading} align="right">
                {t(heading)}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          <Totals label={t("dispatch.before")} totals={before} isMain />
          <Totals label={t("dispatch.after")} totals={after} isMain />
          {routes.map((route) => (
            <Totals
              key={route.driverId}
              label={board.lanes.find((lane) => lane.driverId === route.driverId)?.fullname}
              totals={route}
            />
          ))}
        </TableBody>
      </Table>
      {dropped.length > 0 && (
        <Alert severity="error">
          {t("dispatch.losesDriver", { pickups: plural("common.pickupCount", dropped.length) })}
        </Alert>
      )}
      {[...new Set(unassigned.map((left) => left.reason))].map((reason) => (
        <LeftOver
          key={reason}
          {...{ reason, board }}
          pickups={unassigned.filter((left) => left.reason === reason)}
        />
      ))}
      <FarStops stops={routes.flatMap((route) => route.stops)} />
      <SeveralLoads stops={routes.flatMap((route) => route.stops)} />
      {defaults.length > 0 && (
        <Alert severity="info">
          {t("dispatch.defaults")}
          {defaults.map(({ serviceId, name, litres, kg, minutes }) => {
            const figures = [
              litres && `${formatNumber(litres)} l`,
              kg && formatKilograms(kg),
              minutes && `${formatNumber(minutes)} min`,
            ];
            return <div key={serviceId}>{`${name}: ${figures.filter(Boolean).join(", ")}`}</div>;
          })}
        </Alert>
      )}
      {proposal.travel === "straight" && <Alert severity="info">{t("routing.straight")}</Alert>}
    </>
  );
}

function Totals({
  label,
  totals,
  isMain,
}: {
  label?: string;
  totals: Api["DayTotals"];
  isMain?: boolean;
}) {
  return (
    <TableRow sx={isMain ? { "&& > *": { fontWeight: 650 } } : {}}>
      <TableCell component="th" scope="row" sx={{ pl: isMain ? undefined : 4 }}>
        {label}
      </TableCell>
      <TableCell align="right">{formatNumber(totals.pickupCount)}</TableCell>
      <TableCell align="right">{formatDistance(totals.distanceM)}</TableCell>
      <TableCell align="right">{formatDuration(totals.durationS)}</TableCell>
    </TableRow>
  );
}
