import { Columns, Page } from "../../crud/Page";
import { titleAt } from "../widgets/format";
import { Split } from "../widgets/layout";
import {
  AverageSessions,
  Customers,
  GoalOverview,
  ProductOrders,
  Revenue,
  RevenueReport,
  SessionsByDevice,
  SupportTracker,
} from "./analyticsCards";
import { StatisticCards } from "./StatisticCards";

const sessions = (
  <Split columns="2fr 1fr" isEven>
    <AverageSessions />
    <SupportTracker />
  </Split>
);
const shares = (
  <Columns>
    <ProductOrders />
    <SessionsByDevice />
    <Customers />
  </Columns>
);
const goal = (
  <Split columns="2fr 1fr" isEven>
    <RevenueReport />
    <GoalOverview />
  </Split>
);
const revenue = (
  <Split columns="2fr 1fr" isEven>
    <Revenue />
    <ProductOrders />
  </Split>
);
const audience = (
  <StatisticCards names={["subscribers", "site-traffic", "active-users", "newsletter"]} />
);
const trade = (
  <StatisticCards names={["orders-bar-chart", "profit-line-chart", "revenue", "sales"]} />
);

const ROWS = {
  "/dashboard/analytics": [audience, sessions, shares],
  "/dashboard/ecommerce": [trade, goal, revenue],
  "/cards/analytics": [sessions, goal, shares, <Revenue />],
  "/cards/statistics": [
    <StatisticCards names={["orders-bar-chart", "orders", "sales"]} />,
    <StatisticCards names={["revenue", "profit-line-chart"]} />,
    audience,
  ],
  "/charts": [revenue, goal],
};

export default function Dashboard({ link }: { link: keyof typeof ROWS }) {
  return (
    <Page key={link} title={titleAt(link)}>
      {ROWS[link].map((row, index) => (
        <div key={index}>{row}</div>
      ))}
    </Page>
  );
}
