import { Box, Card } from "@mui/material";
import { SparkLineChart } from "@mui/x-charts/SparkLineChart";
import { Columns } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { formatCount } from "../../i18n/format";
import { useSample } from "../server/client";
import { Muted } from "../widgets/layout";
import { useColors } from "./charts";
import type { Series, Statistic } from "./data";

export function StatisticCards({ names }: { names: Statistic[] }) {
  const colors = useColors();
  return (
    <Columns least={160}>
      {names.map((name, index) => (
        <StatisticCard key={name} name={name} color={colors[index % colors.length]!} />
      ))}
    </Columns>
  );
}

function StatisticCard({ name, color }: { name: Statistic; color: string }) {
  const data = useSample<{ series: Series[] }>(`/card/card-statistics/${name}`).data?.series[0]
    ?.data;
  return (
    <Card sx={{ minHeight: 148, p: 2 }}>
      <Muted>{t(`samples.dashboards.cards.${name}`)}</Muted>
      {data && (
        <>
          <Row sx={{ alignItems: "baseline", gap: "0 6px" }}>
            <Box sx={{ fontSize: { xs: 22, sm: 26 }, fontWeight: 650 }}>
              {formatCount(data.reduce((sum, value) => sum + value))}
            </Box>
            <Muted>{t("samples.dashboards.lastWeek")}</Muted>
          </Row>
          <SparkLineChart
            {...(name === "orders-bar-chart"
              ? { plotType: "bar" }
              : { area: true, curve: "monotoneX" })}
            {...{ data, color }}
            height={56}
            sx={{ "& .MuiLineChart-area": { opacity: 0.15 } }}
          />
        </>
      )}
    </Card>
  );
}
