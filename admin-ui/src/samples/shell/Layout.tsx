import MenuIcon from "@mui/icons-material/Menu";
import { Box, Drawer, LinearProgress, useMediaQuery } from "@mui/material";
import { Suspense, useState } from "react";
import { SkipNavigationButton, ToggleThemeButton, useStore } from "react-admin";
import { Outlet } from "react-router";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { AccountButton } from "../login/AccountButton";
import { Bookmarks } from "../search/Bookmarks";
import { MainSearch } from "../search/MainSearch";
import { CartButton } from "../shop/CartButton";
import { IconAction } from "../widgets/controls";
import { Menu } from "./Menu";
import { Notice } from "./Notice";

const pinned = { position: "sticky", top: 0, displayPrint: "none" };

export function Layout() {
  const isWide = useMediaQuery((theme) => theme.breakpoints.up("md"), { noSsr: true });
  const [isShown, setShown] = useStore("samples.menu.isShown", true);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const closeDrawer = () => setDrawerOpen(false);
  return (
    <Box sx={{ display: "flex" }}>
      <SkipNavigationButton />
      {isWide && isShown && (
        <Box sx={{ ...pinned, height: "100dvh" }}>
          <Menu />
        </Box>
      )}
      <Drawer open={isDrawerOpen} onClose={closeDrawer}>
        <Menu onChoose={closeDrawer} />
      </Drawer>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Box component="header" sx={{ ...pinned, zIndex: 1100, bgcolor: "background.paper" }}>
          <Row
            sx={{
              flexWrap: "nowrap",
              gap: { sm: 0.5 },
              height: 52,
              px: { sm: 1 },
              color: "text.secondary",
            }}
          >
            <IconAction
              label={t("app.toggleMenu")}
              onClick={() => (isWide ? setShown(!isShown) : setDrawerOpen(true))}
            >
              <MenuIcon />
            </IconAction>
            <MainSearch />
            <Box sx={{ flex: 1 }} />
            <Bookmarks />
            <CartButton />
            <ToggleThemeButton />
            <AccountButton />
          </Row>
        </Box>
        <Notice />
        <Box component="main" id="main-content" sx={{ p: { xs: 1.5, md: 3 }, outline: 0 }}>
          <Suspense fallback={<LinearProgress aria-label={t("common.loading")} />}>
            <Outlet />
          </Suspense>
        </Box>
      </Box>
    </Box>
  );
}
