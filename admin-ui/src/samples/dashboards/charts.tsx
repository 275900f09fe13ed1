import { Box, useTheme } from "@mui/material";
import { BarChart } from "@mui/x-charts/BarChart";
import { Gauge } from "@mui/x-charts/Gauge";
import { LineChart } from "@mui/x-charts/LineChart";
import { PieChart } from "@mui/x-charts/PieChart";
import { Row } from "../../crud/Row";
import { isKey, t } from "../../i18n/catalogue";
import { formatCount } from "../../i18n/format";
import { formatPercent } from "../widgets/format";
import { Muted } from "../widgets/layout";
import type { Series } from "./data";

/** By the names that the calls give to series and slices. */
function translated(name: string) {
  const key = `samples.dashboards.names.${name}`;
  return isKey(key) ? t(key) : name;
}

const COLORS = {
  light: ["#1f8a63", "#e8a33d", "#4a88cf"],
  dark: ["#5fd0a0", "#f5c165", "#8fbdf5"],
};

export const useColors = () => COLORS[useTheme().palette.mode];

export function Trend({
  kind,
  labels,
  series,
}: {
  kind: "bar" | "line";
  labels: string[];
  series: Series[];
}) {
  const lines = series.map(({ name, data }) => ({
    data,
    label: translated(name),
  }));
  const chart = {
    height: 230,
    colors: useColors(),
    hideLegend: series.length < 2,
    grid: { horizontal: true },
    margin: { left: 0, bottom: 0 },
    yAxis: [
      {
        width: 44,
        disableLine: true,
        disableTicks: true,
        tickNumber: 4,
        valueFormatter: formatCount,
      },
    ],
  };
  const axis = { data: labels, disableLine: true, disableTicks: true };
  if (kind === "bar") return <BarChart {...chart} series={lines} xAxis={[axis]} borderRadius={4} />;
  return <LineChart {...chart} series={lines} xAxis={[{ ...axis, scaleType: "point" }]} />;
}

export function Donut({ slices }: { slices: { name: string; value: number; shown?: string }[] }) {
  const colors = useColors();
  const data = slices.map(({ name, value }) => ({
    value,
    label: translated(name),
  }));
  return (
    <>
      <PieChart
        height={170}
        colors={colors}
        hideLegend
        series={[{ data, innerRadius: "68%", paddingAngle: 2, cornerRadius: 3 }]}
      />
      {slices.map(({ name, value, shown }, index) => (
        <Row key={name} sx={{ mt: 1 }}>
          <Box sx={{ width: 10, height: 10, borderRadius: "50%", bgcolor: colors[index] }} />
          <Muted sx={{ flex: 1 }}>{translated(name)}</Muted>
          <Box sx={{ fontWeight: 550 }}>{shown ?? formatCount(value)}</Box>
        </Row>
      ))}
    </>
  );
}

export function Progress({ label, done, total }: { label: string; done: number; total: number }) {
  const percent = Math.round((100 * done) / total);
  return (
    <Gauge
      aria-label={label}
      height={160}
      value={percent}
      text={formatPercent(percent)}
      startAngle={-115}
      endAngle={115}
      innerRadius="82%"
      cornerRadius="50%"
      sx={{
        "& .MuiGauge-valueText": { fontSize: 26, fontWeight: 650 },
        "& .MuiGauge-valueArc": { fill: useColors()[0] },
      }}
    />
  );
}
