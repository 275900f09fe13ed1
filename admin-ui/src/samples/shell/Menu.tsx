import ArrowBack from "@mui/icons-material/ArrowBack";
import ExpandMore from "@mui/icons-material/ExpandMore";
import { Box, ListItemButton } from "@mui/material";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { t } from "../../i18n/catalogue";
import { Logo } from "../../ui/Logo";
import { PAGES, SECTIONS } from "../pages";
import { titleAt } from "../widgets/format";
import { Icon } from "../widgets/Icon";

type SectionName = keyof typeof SECTIONS;

const menu = {
  width: 256,
  height: "100%",
  p: 1.25,
  overflowY: "auto",
  bgcolor: "var(--brand-deep)",
  color: "#fff",
  "& .MuiListItemButton-root": {
    gap: 1.5,
    mb: "2px",
    px: 1.25,
    borderRadius: 1,
    "&:hover": { bgcolor: "#ffffff14" },
  },
  "& a": { minHeight: 36, py: 0.5, color: "#cfe2d8", fontSize: 14, fontWeight: 500 },
  "& a[aria-current]": { bgcolor: "#ffffff24", color: "#fff" },
  "& .Mui-focusVisible": { outlineColor: "#fff !important" },
};

export function Menu({ onChoose }: { onChoose?(): void }) {
  const { pathname } = useLocation();
  const [current] = PAGES.findLast(([link]) => `${pathname}/`.startsWith(`${link}/`)) ?? [];
  const [toggled, setToggled] = useState<Partial<Record<SectionName, boolean>>>({
    dashboards: true,
    apps: true,
  });
  return (
    <Box component="nav" aria-label={t("app.menu")} sx={menu}>
      <Box sx={{ p: 0.5, pb: 1.5 }}>
        <Logo />
      </Box>
      <ListItemButton href="/">
        <ArrowBack fontSize="small" />
        {t("samples.shell.toProduct")}
      </ListItemButton>
      {(Object.keys(SECTIONS) as SectionName[]).map((name) => {
        const isOpen = toggled[name] ?? SECTIONS[name].some(([link]) => link === current);
        return (
          <Box key={name} sx={{ mt: 0.75 }}>
            <ListItemButton
              aria-expanded={isOpen}
              onClick={() => setToggled({ ...toggled, [name]: !isOpen })}
              sx={{
                justifyContent: "space-between",
                py: 0.75,
                color: "#9dc0af",
                fontSize: 12.5,
                fontWeight: 600,
              }}
            >
              {t(`samples.sections.${name}`)}
              <ExpandMore sx={{ fontSize: 18, rotate: isOpen ? "0deg" : "-90deg" }} />
            </ListItemButton>
            {isOpen &&
              SECTIONS[name].map(([link, icon]) => (
                <ListItemButton
                  key={link}
                  component={Link}
                  to={link}
                  onClick={onChoose}
                  aria-current={link === current ? "page" : undefined}
                >
                  <Icon name={icon} />
                  {titleAt(link)}
                </ListItemButton>
              ))}
          </Box>
        );
      })}
    </Box>
  );
}
