import { LinearProgress, Typography } from "@mui/material";
import { QueryClient } from "@tanstack/react-query";
import { lazy, Suspense, type ComponentType, type ReactNode } from "react";
import { Admin, CustomRoutes, localStorageStore } from "react-admin";
import { createBrowserRouter, Navigate, Route, RouterProvider, useLocation } from "react-router";
import { today } from "../api/installation";
import { Problem } from "../api/problem";
import { can, seesOffice } from "../api/rights";
import { landingPath, storedUser } from "../api/session";
import { Refused } from "../crud/Refused";
import { dataProviderFor } from "../crud/dataProvider";
import { i18nProvider } from "../crud/i18nProvider";
import { Page } from "../crud/Page";
import { screensOf } from "../crud/screens";
import { AdminDashboard } from "../features/dashboard/AdminDashboard";
import { CustomerDashboard } from "../features/dashboard/CustomerDashboard";
import { CompanyPage } from "../features/company/CompanyPage";
import { DebtorsPage } from "../features/debts/DebtorsPage";
import { RemindingPage } from "../features/debts/RemindingPage";
import { AddressesPage } from "../features/places/AddressesPage";
import { RoadsPage } from "../features/roads/RoadsPage";
import { RoutePanel } from "../features/routing/RoutePanel";
import { periodsBefore } from "../features/statistics/periods";
import { BankPage } from "../features/bank/BankPage";
import { ClosingPage } from "../features/invoices/ClosingPage";
import { Totals } from "../features/statistics/Totals";
import { t } from "../i18n/catalogue";
import { descriptors } from "./descriptors";
import { Layout } from "./Layout";
import { SettingsPage } from "./SettingsPage";
import { isRefused, type PagePath } from "./pages";
import { darkTheme, lightTheme } from "./theme";

/** With a boundary of its own, or the page before would stay in sight, unchanged, while this one loads. */
function onDemand(load: () => Promise<{ default: ComponentType }>) {
  const Loading = lazy(load);
  return function OnDemand() {
    return (
      <Suspense fallback={<LinearProgress aria-label={t("common.loading")} />}>
        <Loading />
      </Suspense>
    );
  };
}

const PhoneOrderPage = onDemand(() => import("../features/desk/PhoneOrderPage"));
const BoardPage = onDemand(() => import("../features/dispatch/BoardPage"));
const WeekPage = onDemand(() => import("../features/week/WeekPage"));
const CalendarPanel = onDemand(() => import("../features/calendar/CalendarPanel"));
const StatisticsPanel = onDemand(() => import("../features/statistics/StatisticsPanel"));
const WastePage = onDemand(() => import("../features/waste/WastePage"));
const ImportPage = onDemand(() => import("../features/imports/ImportPage"));

const user = storedUser();
const landing = landingPath(user?.role);
const dataProvider = dataProviderFor(descriptors);
// Each user's own filters and columns, also on a shared computer.
const store = localStorageStore(undefined, String(user?.id));
const isPassing = (error: unknown) => error instanceof Problem && [0, 503].includes(error.status);
const queryClient = new QueryClient({
  defaultOptions: {
    // Offline, a query or a write must fail in sight, not wait unseen.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
    mutations: { networkMode: "always" },
  },
});

const Home = () => <Navigate to={landing} replace />;

function NotFound() {
  const { pathname } = useLocation();
  // A customer need not learn which pages the office has.
  if (seesOffice() && isRefused(pathname)) return <Refused />;
  return <Page title={t("app.notFound")} parent={{ title: t("dashboard.title"), path: landing }} />;
}

function CustomerHome() {
  return (
    <CustomerDashboard>
      <Typography variant="h2">{t("dashboard.last28Days")}</Typography>
      <Totals filter={periodsBefore(today()).last28Days} />
    </CustomerDashboard>
  );
}

const pages: Record<PagePath, ReactNode> = {
  "/order": <PhoneOrderPage />,
  "/board": <BoardPage />,
  "/week": <WeekPage />,
  "/route": <RoutePanel />,
  "/bank": <BankPage />,
  "/closing": <ClosingPage />,
  "/debtors": <DebtorsPage />,
  "/reminding": <RemindingPage />,
  "/import": <ImportPage />,
  "/addresses": <AddressesPage />,
  "/roads": <RoadsPage />,
  "/company": <CompanyPage />,
  "/calendar": <CalendarPanel />,
  "/statistics": <StatisticsPanel />,
  "/waste": <WastePage />,
  "/settings": <SettingsPage />,
};

const office = (
  <Admin
    {...{ dataProvider, i18nProvider, store, queryClient, lightTheme, darkTheme }}
    layout={Layout}
    dashboard={Home}
    catchAll={NotFound}
    loginPage={false}
    title=""
    disableTelemetry
  >
    {descriptors.map(screensOf)}
    <CustomRoutes>
      <Route
        path={landing}
        element={can("read", "dashboard") ? <AdminDashboard /> : <CustomerHome />}
      />
      {Object.entries(pages)
        .filter(([path]) => !isRefused(path))
        .map(([path, element]) => (
          <Route key={path} path={path} element={element} />
        ))}
    </CustomRoutes>
  </Admin>
);
const router = createBrowserRouter([{ path: "*", element: office }]);

export default function App() {
  // In a transition the page before stays in reach, and a quick second click would edit or delete the wrong record.
  return <RouterProvider router={router} useTransitions={false} />;
}
