import { Box, LinearProgress, ListItemButton, Typography } from "@mui/material";
import { Link } from "react-router";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { CreateButton } from "../../crud/list/ListPage";
import { Columns, Empty, Loaded, Page, Section } from "../../crud/Page";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatLongDay, formatNumber } from "../../i18n/format";
import { WaitingPayments } from "../bank/waiting";
import { StandingTooLong } from "../skips/StandingTooLong";
import { usings } from "../usings/usings";
import { BackupWarning } from "./BackupWarning";
import { FirstRun } from "./FirstRun";

type Dashboard = Api["Dashboard"];

export const useDashboard = (enabled = true) =>
  useApi<Dashboard>("dashboard", undefined, { enabled, refetchInterval: 30_000 });

function attentionPaths(): Record<keyof Dashboard["attention"], string> {
  return {
    unassigned: "/board",
    express: "/board",
    overdue: pathTo.list("pickups", { isOverdue: true }),
    failed: pathTo.list("pickups", {
      state: "failed",
      isClosed: false,
      fromDate: addDays(today(), -7),
    }),
    toReview: pathTo.list("pickups", { needsReview: true }),
    unlocated: pathTo.list("pickupPlaces", { isLocated: false }),
    unpriced: pathTo.list("charges", { isUnpriced: true }),
  };
}

const entriesOf = <T extends object>(record: T) =>
  Object.entries(record) as [keyof T & string, T[keyof T]][];

export function AdminDashboard() {
  const figures = entriesOf(attentionPaths()).filter(
    ([name]) => name !== "unpriced" || can("list", "charges"),
  );
  return (
    <Page
      title={`${t("dashboard.title")} · ${formatLongDay(today())}`}
      actions={<CreateButton descriptor={usings} />}
    >
      <Loaded query={useDashboard()}>
        {({ attention, setup, drivers, backupWarning }) => (
          <>
            {backupWarning && <BackupWarning {...backupWarning} />}
            <FirstRun setup={setup} />
            <Columns least={128}>
              {figures.map(([name, to]) => (
                <Figure
                  key={name}
                  to={to}
                  label={t(`dashboard.attention.${name}`)}
                  value={formatNumber(attention[name])}
                  color={
                    !attention[name]
                      ? "text.secondary"
                      : name === "express"
                        ? "error.main"
                        : "warning.main"
                  }
                />
              ))}
              <StandingTooLong />
              <WaitingPayments />
            </Columns>
            <Section title={t("dashboard.driversToday")}>
              {drivers.length ? (
                drivers.map((driver) => <Progress key={driver.driverId} {...driver} />)
              ) : (
                <Empty text={t("dashboard.nobodyDrives")} />
              )}
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Progress({ driverId, fullname, planned, done, failed }: Api["DriverProgress"]) {
  const total = planned + done + failed;
  return (
    <ListItemButton
      component={Link}
      to={`/route?driverId=${driverId}`}
      sx={{ gap: 2, mx: -1, px: 1, py: 1.25, borderRadius: 1 }}
    >
      <Typography sx={{ flex: "0 1 220px", fontWeight: 500 }}>{fullname}</Typography>
      <LinearProgress
        variant="determinate"
        value={(100 * (done + failed)) / total}
        aria-label={fullname}
        sx={{ flex: "1 0 60px", height: 8, borderRadius: 1, bgcolor: "action.selected" }}
      />
      <Box sx={{ flex: "0 1 190px", textAlign: "right" }}>
        {failed > 0 && <Tag label={`${t("states.failed")}: ${failed}`} tone="error" />}
        <span className="unbroken">{`${formatNumber(done + failed)} / ${formatNumber(total)}`}</span>
      </Box>
    </ListItemButton>
  );
}
