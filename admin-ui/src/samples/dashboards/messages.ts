import { bilingual } from "../widgets/bilingual";

export const text = bilingual("dashboards", {
  period: ["Období", "Period"],
  newTicket: ["Nové", "New"],
  openTicket: ["Otevřené", "Open"],
  responseTime: ["Odezva ve dnech", "Days to respond"],
  completed: ["Splněno", "Completed"],
  inProgress: ["Rozpracováno", "In progress"],
  lastWeek: ["za 7 dní", "in 7 days"],
});

export const cards = bilingual("dashboards.cards", {
  "support-tracker": ["Podpora", "Support tracker"],
  "avg-sessions": ["Průměrné návštěvy", "Average sessions"],
  "revenue-report": ["Příjmy a výdaje", "Revenue report"],
  "goal-overview": ["Plnění cíle", "Goal overview"],
  revenue: ["Tržby", "Revenue"],
  "product-orders": ["Objednávky zboží", "Product orders"],
  "sessions-device": ["Zařízení", "Sessions by device"],
  customers: ["Zákazníci", "Customers"],
  "orders-bar-chart": ["Objednávky", "Orders"],
  "profit-line-chart": ["Zisk", "Profit"],
  subscribers: ["Noví odběratelé", "Subscribers gained"],
  sales: ["Prodeje", "Sales"],
  orders: ["Přijaté objednávky", "Orders received"],
  "site-traffic": ["Návštěvnost", "Site traffic"],
  "active-users": ["Aktivní uživatelé", "Active users"],
  newsletter: ["Zpravodaj", "Newsletter"],
});

export const periods = bilingual("dashboards.periods", {
  "Last 28 Days": ["Posledních 28 dní", "Last 28 Days"],
  "Last Month": ["Minulý měsíc", "Last Month"],
  "Last Year": ["Minulý rok", "Last Year"],
});

/** By the names that the calls give to series and slices. */
export const names = bilingual<string>("dashboards.names", {
  Earning: ["Příjmy", "Earning"],
  Expense: ["Výdaje", "Expense"],
  "This month": ["Tento měsíc", "This month"],
  "Last month": ["Minulý měsíc", "Last month"],
  finished: ["Vyřízené", "Finished"],
  pending: ["Čekající", "Pending"],
  rejected: ["Odmítnuté", "Rejected"],
  Desktop: ["Počítač", "Desktop"],
  Mobile: ["Telefon", "Mobile"],
  Tablet: ["Tablet", "Tablet"],
  New: ["Noví", "New"],
  Returning: ["Vracející se", "Returning"],
  Referrals: ["Na doporučení", "Referrals"],
});
