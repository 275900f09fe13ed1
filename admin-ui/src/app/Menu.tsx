import { Box, ListItemButton, Tooltip, Typography } from "@mui/material";
import { Link, useLocation } from "react-router";
import { installation } from "../api/installation";
import { can } from "../api/rights";
import { useWaitingCount } from "../features/bank/waiting";
import { useDashboard } from "../features/dashboard/AdminDashboard";
import { t } from "../i18n/catalogue";
import { formatCount } from "../i18n/format";
import { Logo } from "../ui/Logo";
import { menuSections, type Destination } from "./navigation";

// A glob, so that the product builds without that folder.
const samples = Object.values(
  import.meta.glob<(typeof menuSections)[number]>("../samples/menuSection.ts", {
    eager: true,
    import: "default",
  }),
);

const item = {
  flex: "none",
  gap: 1.5,
  minHeight: { xs: 38, md: 30 },
  px: 1.25,
  py: 0.5,
  borderRadius: 1,
  color: "#cfe2d8",
  "&:hover": { bgcolor: "#ffffff14" },
  "&[aria-current]": { bgcolor: "#ffffff24", color: "#fff" },
  "&.Mui-focusVisible": { outlineColor: "#fff !important" },
};

export function Menu({ isExpanded, onChoose }: { isExpanded: boolean; onChoose?(): void }) {
  const { pathname } = useLocation();
  const counts: Record<string, number | undefined> = {
    "/pickups": useDashboard(can("read", "dashboard")).data?.attention.unassigned,
    "/payments": useWaitingCount(),
  };
  const isAt = (path: string) => `${pathname}/`.startsWith(`${path}/`);
  const isCurrent = ({ path, covers = [] }: Destination) => [path, ...covers].some(isAt);
  return (
    <Box
      component="nav"
      aria-label={t("app.menu")}
      sx={{
        display: "flex",
        flexDirection: "column",
        gap: 1.25,
        width: isExpanded ? 256 : 60,
        height: "100%",
        p: 1.25,
        overflow: "hidden auto",
        bgcolor: "var(--brand-deep)",
        color: "#fff",
      }}
    >
      <Box sx={{ p: 0.5, pb: 0 }}>
        <Logo withName={isExpanded} />
      </Box>
      {menuSections
        .concat(installation.hasSamples ? samples : [])
        .map(({ title, items }, index) => (
          <Box key={index} sx={{ display: "grid", gap: "2px" }}>
            {title && isExpanded && (
              <Typography variant="caption" sx={{ px: 1.25, color: "#9dc0af", fontWeight: 600 }}>
                {t(title)}
              </Typography>
            )}
            {items.map((destination) => (
              <Tooltip
                key={destination.path}
                title={isExpanded ? "" : t(destination.label)}
                placement="right"
              >
                <ListItemButton
                  component={Link}
                  to={destination.path}
                  reloadDocument={index >= menuSections.length}
                  onClick={onChoose}
                  aria-current={isCurrent(destination) ? "page" : undefined}
                  sx={item}
                >
                  <destination.Icon fontSize="small" />
                  {isExpanded && (
                    <Typography sx={{ flex: 1, fontWeight: 500, lineHeight: 1.25 }}>
                      {t(destination.label)}
                    </Typography>
                  )}
                  {isExpanded && !!counts[destination.path] && (
                    <Box
                      component="span"
                      sx={{
                        px: 0.75,
                        borderRadius: 2,
                        bgcolor: "#ffd166",
                        color: "#15201b",
                        fontSize: 12,
                        fontWeight: 700,
                      }}
                    >
                      {formatCount(counts[destination.path]!)}
                    </Box>
                  )}
                </ListItemButton>
              </Tooltip>
            ))}
          </Box>
        ))}
    </Box>
  );
}
