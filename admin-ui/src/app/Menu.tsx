import Fold from "@mui/icons-material/ExpandLess";
import Unfold from "@mui/icons-material/ExpandMore";
import { Box, ButtonBase, ListItemButton, Tooltip, Typography } from "@mui/material";
import { useStore } from "react-admin";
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
  minHeight: { xs: 38, md: 28 },
  px: 1.25,
  py: 0.25,
  borderRadius: 1,
  color: "#cfe2d8",
  "&:hover": { bgcolor: "#ffffff14" },
  "&[aria-current]": { bgcolor: "#ffffff24", color: "#fff" },
  "&.Mui-focusVisible": { outlineColor: "#fff !important" },
};

const heading = {
  justifyContent: "space-between",
  px: 1.25,
  py: 0.25,
  borderRadius: 1,
  color: "#9dc0af",
  font: "inherit",
  fontSize: 12,
  fontWeight: 600,
  "&:hover": { color: "#fff" },
  "&.Mui-focusVisible": item["&.Mui-focusVisible"],
};

// The settings stay in sight while the groups above them scroll.
const pinned = {
  position: "sticky",
  bottom: -10,
  py: 0.75,
  borderTop: "1px solid #ffffff24",
  bgcolor: "var(--brand-deep)",
};

const badge = {
  px: 0.75,
  borderRadius: 2,
  bgcolor: "#ffd166",
  color: "#15201b",
  fontSize: 12,
  fontWeight: 700,
};

/** On a low screen the menu scrolls, and the page that is open may be at its far end. */
const bringIntoView = (entry: HTMLElement | null) =>
  void entry?.scrollIntoView({ block: "nearest" });

interface Props {
  isExpanded: boolean;
  onChoose?(): void;
}

export function Menu(props: Props) {
  return (
    <Box
      component="nav"
      aria-label={t("app.menu")}
      sx={{
        display: "flex",
        flexDirection: "column",
        gap: 1,
        width: props.isExpanded ? 256 : 60,
        height: "100%",
        p: 1.25,
        overflow: "hidden auto",
        scrollPaddingBottom: "88px",
        scrollbarWidth: "thin",
        scrollbarColor: "#ffffff40 transparent",
        bgcolor: "var(--brand-deep)",
        color: "#fff",
      }}
    >
      <Box sx={{ p: 0.5, pb: 0 }}>
        <Logo withName={props.isExpanded} />
      </Box>
      {menuSections.map((section, index) => (
        <Group key={index} {...section} {...props} isPinned={index === menuSections.length - 1} />
      ))}
      {installation.hasSamples &&
        samples.map((section, index) => <Group key={index} {...section} {...props} isApart />)}
    </Box>
  );
}

type GroupProps = Props & (typeof menuSections)[number] & { isApart?: boolean; isPinned?: boolean };

/** One that is folded away still shows the page that is open. */
function Group({ title, items, isExpanded, onChoose, isApart, isPinned }: GroupProps) {
  const { pathname } = useLocation();
  const [isFolded, setFolded] = useStore(`menu.isFolded.${title}`, false);
  const counts: Record<string, number | undefined> = {
    "/pickups": useDashboard(can("read", "dashboard")).data?.attention.unassigned,
    "/payments": useWaitingCount(),
  };
  const isAt = (path: string) => `${pathname}/`.startsWith(`${path}/`);
  const isCurrent = ({ path, covers = [] }: Destination) => [path, ...covers].some(isAt);
  const Arrow = isFolded ? Unfold : Fold;
  return (
    <Box sx={{ display: "grid", gap: "1px", ...(isPinned && pinned) }}>
      {title && isExpanded && (
        <ButtonBase aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)} sx={heading}>
          {t(title)}
          <Arrow sx={{ fontSize: 16 }} />
        </ButtonBase>
      )}
      {(isFolded && isExpanded ? items.filter(isCurrent) : items).map((destination) => (
        <Tooltip
          key={destination.path}
          title={isExpanded ? "" : t(destination.label)}
          placement="right"
        >
          <ListItemButton
            component={Link}
            ref={isCurrent(destination) ? bringIntoView : undefined}
            to={destination.path}
            reloadDocument={isApart}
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
              <Box component="span" sx={badge}>
                {formatCount(counts[destination.path]!)}
              </Box>
            )}
          </ListItemButton>
        </Tooltip>
      ))}
    </Box>
  );
}
