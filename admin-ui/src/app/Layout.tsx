import Logout from "@mui/icons-material/LogoutOutlined";
import MenuIcon from "@mui/icons-material/Menu";
import {
  Alert,
  Box,
  Button,
  CssBaseline,
  Drawer,
  IconButton,
  Tooltip,
  Typography,
  useMediaQuery,
  useTheme,
} from "@mui/material";
import { lazy, Suspense, useEffect, useState, type ReactNode } from "react";
import { SkipNavigationButton, ToggleThemeButton, useStore } from "react-admin";
import { ErrorBoundary } from "react-error-boundary";
import { useLocation } from "react-router";
import { logOut } from "../api/client";
import { installation } from "../api/installation";
import { can } from "../api/rights";
import { useReloadAll } from "../crud/useApi";
import { useOwnAccount } from "../features/accounts/useOwnAccount";
import { PausedMail } from "../features/mail/PausedMail";
import { t } from "../i18n/catalogue";
import { useReloadOnNews } from "../ui/notifications";
import { Bookmarks } from "./Bookmarks";
import { GlobalSearch } from "./GlobalSearch";
import { LargeChanges } from "./LargeChanges";
import { Menu } from "./Menu";
import { useCurrentRights } from "./useCurrentRights";

const BugReportWidget = lazy(() => import("../features/feedback/BugReportWidget"));

export function Layout({ children }: { children?: ReactNode }) {
  const theme = useTheme();
  const isWide = useMediaQuery(theme.breakpoints.up("md"), { noSsr: true });
  const [isExpanded, setExpanded] = useStore("menu.isExpanded", true);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const { pathname } = useLocation();
  const me = useOwnAccount();
  useCurrentRights();
  useReloadOnNews(useReloadAll());
  useEffect(
    () => document.documentElement.setAttribute("data-color-scheme", theme.palette.mode),
    [theme],
  );
  useEffect(() => void scrollTo({ top: 0 }), [pathname]);

  return (
    <Box sx={{ display: "flex", minHeight: "100dvh" }}>
      <CssBaseline />
      <SkipNavigationButton />
      {isWide ? (
        <Box sx={{ position: "sticky", top: 0, height: "100dvh" }}>
          <Menu isExpanded={isExpanded} />
        </Box>
      ) : (
        <Drawer open={isDrawerOpen} onClose={() => setDrawerOpen(false)}>
          <Menu isExpanded onChoose={() => setDrawerOpen(false)} />
        </Drawer>
      )}
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Box
          component="header"
          sx={{
            position: "sticky",
            top: 0,
            zIndex: 1100,
            display: "flex",
            alignItems: "center",
            gap: 0.5,
            height: 52,
            px: 1,
            borderBottom: 1,
            borderColor: "divider",
            bgcolor: "background.paper",
            color: "text.secondary",
          }}
        >
          <IconButton
            color="inherit"
            aria-label={t("app.toggleMenu")}
            onClick={() => (isWide ? setExpanded(!isExpanded) : setDrawerOpen(true))}
          >
            <MenuIcon />
          </IconButton>
          <GlobalSearch />
          <Box sx={{ flex: 1 }} />
          <Bookmarks />
          {can("create", "bugReports") && (
            <Suspense>
              <BugReportWidget />
            </Suspense>
          )}
          <ToggleThemeButton />
          <Typography
            noWrap
            sx={{
              display: { xs: "none", sm: "block" },
              px: 1,
              color: "text.primary",
              fontWeight: 500,
            }}
          >
            {me?.fullname}
          </Typography>
          <Tooltip title={t("common.logOut")}>
            <IconButton color="inherit" onClick={logOut}>
              <Logout />
            </IconButton>
          </Tooltip>
        </Box>
        <Box component="main" id="main-content" sx={{ p: { xs: 1.5, md: 3 }, outline: 0 }}>
          {can("sending", "mails") && installation.sendsMail && <PausedMail />}
          {can("underway", "largeChanges") && <LargeChanges />}
          <ErrorBoundary
            resetKeys={[pathname]}
            fallback={
              <Alert
                severity="error"
                action={
                  <Button color="inherit" onClick={() => location.reload()}>
                    {t("common.retry")}
                  </Button>
                }
              >
                {t("app.crashed")}
              </Alert>
            }
          >
            {children}
          </ErrorBoundary>
        </Box>
      </Box>
    </Box>
  );
}
