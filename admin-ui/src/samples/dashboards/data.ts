import { seeded } from "../invented/random";

const { series } = seeded(4);
const last_days = ["Last 28 Days", "Last Month", "Last Year"] as const;
export type Period = (typeof last_days)[number];
export type Series = { name: string; data: number[] };

const named = (name: string, length: number, least: number, most: number): Series => ({
  name,
  data: series(length, least, most),
});
const byPeriod = <T>(make: (scale: number) => T): Record<Period, T> => ({
  "Last 28 Days": make(1),
  "Last Month": make(1.2),
  "Last Year": make(13),
});
const count = (least: number, most: number, scale: number) =>
  Math.round(series(1, least, most)[0]! * scale);

/** The first period's figures stand at the top, as the template has them, and every period's under `periods`. */
function overPeriods<T>(make: (scale: number) => T) {
  const periods = byPeriod(make);
  return { last_days, ...periods["Last 28 Days"], periods };
}

const years = ["2020", "2019", "2018"];

export const analytics = {
  "support-tracker": overPeriods((scale) => ({
    totalTicket: count(150, 190, scale),
    newTicket: count(20, 35, scale),
    openTicket: count(30, 60, scale),
    responseTime: count(1, 3, 1),
  })),
  "avg-sessions": overPeriods(() => {
    const weekdays = series(7, 180, 520);
    return { sessions: weekdays.reduce((sum, sessions) => sum + sessions), weekdays };
  }),
  "revenue-report": {
    years,
    series: Object.fromEntries(
      years.map((year) => [year, [named("Earning", 12, 140, 300), named("Expense", 12, 50, 140)]]),
    ),
  },
  "goal-overview": { completed: 7860, inProgress: 1610 },
  revenue: { series: [named("This month", 8, 8200, 12500), named("Last month", 8, 6000, 10500)] },
  "product-orders": overPeriods((scale) => ({
    finished: count(1900, 2400, scale),
    pending: count(500, 900, scale),
    rejected: count(150, 300, scale),
  })),
  "sessions-device": overPeriods(() => {
    const [desktop, tablet] = [count(48, 60, 1), count(5, 10, 1)];
    const usages = Object.entries({
      Desktop: desktop,
      Mobile: 100 - desktop - tablet,
      Tablet: tablet,
    });
    return { devices: usages.map(([name, usage]) => ({ name, usage, upDown: count(-5, 8, 1) })) };
  }),
  customers: overPeriods((scale) => ({
    New: count(550, 750, scale),
    Returning: count(250, 400, scale),
    Referrals: count(100, 200, scale),
  })),
};

const week = (name: string, least: number, most: number) => ({
  series: [named(name, 7, least, most)],
});

export const statistics = {
  "orders-bar-chart": week("Orders", 200, 560),
  "profit-line-chart": week("Profit", 500, 1300),
  subscribers: week("Subscribers", 90, 220),
  revenue: week("Revenue", 2200, 4100),
  sales: week("Sales", 300, 800),
  orders: week("Orders", 250, 520),
  "site-traffic": week("Visits", 7000, 14000),
  "active-users": week("Users", 600, 1100),
  newsletter: week("Readers", 300, 480),
};

export type Analytics = typeof analytics;
export type Statistic = keyof typeof statistics;
