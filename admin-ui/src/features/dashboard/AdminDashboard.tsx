import { Box, Stack } from "@mui/material";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { CreateButton } from "../../crud/list/ListPage";
import { Loaded, Page } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatLongDay } from "../../i18n/format";
import { usings } from "../usings/usings";
import { BackupWarning } from "./BackupWarning";
import { Decisions } from "./Decisions";
import { FirstRun } from "./FirstRun";
import { MonthFigures } from "./MonthFigures";
import { NextDay } from "./NextDay";
import { TodaysFleet } from "./TodaysFleet";

export const useDashboard = (enabled = true) =>
  useApi<Api["Dashboard"]>("dashboard", undefined, { enabled, refetchInterval: 30_000 });

const beside = {
  display: "grid",
  gap: 2,
  alignItems: "start",
  gridTemplateColumns: { xs: "minmax(0, 1fr)", lg: "320px minmax(0, 1fr)" },
};

export function AdminDashboard() {
  return (
    <Page
      title={`${t("dashboard.title")} · ${formatLongDay(today())}`}
      actions={<CreateButton descriptor={usings} />}
    >
      <Loaded query={useDashboard()}>
        {({ attention, setup, backupWarning }) => (
          <>
            {backupWarning && <BackupWarning {...backupWarning} />}
            <FirstRun setup={setup} />
            {can("month", "dashboard") && <MonthFigures />}
            <Box sx={beside}>
              <Stack spacing={2}>
                <Decisions attention={attention} />
                <NextDay />
              </Stack>
              <TodaysFleet />
            </Box>
          </>
        )}
      </Loaded>
    </Page>
  );
}
