import { Box, ListItemButton, Typography } from "@mui/material";
import { Link } from "react-router";
import { Empty, Loaded, Section } from "../../crud/Page";
import type { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

interface Bar {
  name: string;
  value: number;
  shown: string;
  detail?: string;
  to: string;
}

/** A bar chart of the largest few, each bar a link to its rows. */
export function Ranking<Row>({
  title,
  query,
  color = "primary.main",
  limit = 8,
  barOf,
}: {
  title: string;
  query: ReturnType<typeof useApi<Row[]>>;
  color?: string;
  limit?: number;
  barOf(row: Row): Bar;
}) {
  return (
    <Section title={title}>
      <Loaded query={query}>
        {(rows) => {
          const bars = rows.map(barOf).toSorted((a, b) => b.value - a.value);
          if (!bars.length) return <Empty text={t("crud.nothingHere")} />;
          return (
            <>
              {bars.slice(0, limit).map(({ name, value, shown, detail, to }, index) => (
                <ListItemButton
                  key={index}
                  component={Link}
                  to={to}
                  sx={{ display: "block", mx: -1, px: 1, py: 0.75, borderRadius: 1 }}
                >
                  <Box sx={{ display: "flex", gap: 1 }}>
                    <Typography variant="body2" noWrap sx={{ flex: 1 }}>
                      {name}
                    </Typography>
                    <Typography variant="body2" sx={{ fontWeight: 600, whiteSpace: "nowrap" }}>
                      {shown}
                    </Typography>
                  </Box>
                  <Box
                    sx={{ height: 6, mt: 0.5, borderRadius: 1, bgcolor: color }}
                    style={{ width: `${(100 * value) / (bars[0]!.value || 1)}%` }}
                  />
                  {detail && (
                    <Typography variant="caption" color="textSecondary">
                      {detail}
                    </Typography>
                  )}
                </ListItemButton>
              ))}
              {bars.length > limit && (
                <Typography variant="body2" color="textSecondary" sx={{ mt: 1 }}>
                  {t("crud.andMore", { count: bars.length - limit })}
                </Typography>
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
