import { Alert, CssBaseline, useTheme } from "@mui/material";
import { QueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { AdminContext, localStorageStore } from "react-admin";
import { createBrowserRouter, Outlet, RouterProvider, useLocation } from "react-router";
import { installation } from "../api/installation";
import { storedUser } from "../api/session";
import { darkTheme, lightTheme } from "../app/theme";
import { i18nProvider } from "../crud/i18nProvider";
import { t } from "../i18n/catalogue";
import { routes } from "./routes";
// Taking all of the office keeps the bundler from cutting it into the parts that the samples share and the rest.
import "../app/App";

// The samples load nothing from outside, so their map has no tiles.
installation.tileUrl = "";
// The office's own store, so that the chosen theme carries over.
const store = localStorageStore(undefined, String(storedUser()?.id ?? "Guest"));
const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, gcTime: 0, refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

function Themed() {
  const { mode } = useTheme().palette;
  const { pathname } = useLocation();
  useEffect(() => void (document.documentElement.dataset.colorScheme = mode), [mode]);
  useEffect(() => void scrollTo(0, 0), [pathname]);
  return (
    <>
      <CssBaseline />
      <Outlet />
    </>
  );
}

const element = (
  <AdminContext {...{ i18nProvider, store, queryClient, lightTheme, darkTheme }}>
    <Themed />
  </AdminContext>
);
const errorElement = <Alert severity="error">{t("app.crashed")}</Alert>;
const router = createBrowserRouter([{ element, errorElement, children: routes }]);

export default function SamplesApp() {
  return <RouterProvider router={router} useTransitions={false} />;
}
