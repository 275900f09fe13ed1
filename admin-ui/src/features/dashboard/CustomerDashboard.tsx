import { ListItemButton, ListItemText } from "@mui/material";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { CreateButton } from "../../crud/list/ListPage";
import { Columns, Empty, Loaded, Page, Section } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { reasons } from "../../i18n/common";
import { dotted, formatDayWithWeekday, formatKilograms, formatMoney, formatTime, times } from "../../i18n/format";
import { StateTags } from "../pickups/StateTags";
import { usings } from "../usings/usings";
import { text } from "./messages";

export function CustomerDashboard({ children }: { children: ReactNode }) {
  const [customer] = useApi<Api["Customer"][]>("customers").data ?? [];
  return (
    <Page title={customer?.customerName ?? t(text.title)} actions={<CreateButton descriptor={usings} />}>
      <Columns least={340}>
        <Pickups
          title={text.next}
          empty={text.noneAhead}
          order="ASC"
          filter={{ state: "planned", fromDate: today() }}
        />
        <Pickups
          title={text.latest}
          empty={text.noneBehind}
          order="DESC"
          filter={{ state: ["done", "failed"], toDate: today() }}
        />
      </Columns>
      <ToPay />
      {children}
    </Page>
  );
}

function outcomeOf({ reportedQuantity, quantity, service, weightKg, reportedAt, reason }: Api["Pickup"]) {
  const what = times(reportedQuantity ?? quantity, service.name);
  return dotted(
    reportedAt && formatTime(reportedAt),
    what,
    weightKg && formatKilograms(weightKg),
    reason && t(reasons[reason]),
  );
}

function ToPay() {
  const filter = { kind: "invoice", status: ["issued", "sent", "pastDue"] };
  const open = useApi<Api["Invoice"][]>("invoices", { filter }).data ?? [];
  const owed = open.reduce((sum, { total, creditedTotal }) => sum + Number(total) - Number(creditedTotal), 0);
  const isLate = open.some(({ status }) => status === "pastDue");
  return (
    owed > 0 && (
      <Figure
        label={t(text.toPay)}
        value={formatMoney(owed.toFixed(2))}
        color={isLate ? "error.main" : undefined}
        to={pathTo.list("invoices")}
      />
    )
  );
}

function Pickups({ title, empty, order, filter }: { title: Key; empty: Key; order: string; filter: Values }) {
  const query = useApi<Api["Pickup"][]>("pickups", { filter, sort: ["date", order], range: [0, 5] });
  return (
    <Section title={t(title)}>
      <Loaded query={query}>
        {(pickups) =>
          pickups.length ? (
            pickups.map((pickup) => (
              <ListItemButton
                key={pickup.id}
                component={Link}
                to={pathTo.show("pickups", pickup.id)}
                sx={{ gap: 1, mx: -1, px: 1, py: 0.25, borderRadius: 1 }}
              >
                <ListItemText
                  primary={`${formatDayWithWeekday(pickup.date)} · ${pickup.pickupPlace.name}`}
                  secondary={outcomeOf(pickup)}
                />
                <StateTags {...pickup} />
              </ListItemButton>
            ))
          ) : (
            <Empty text={t(empty)} />
          )
        }
      </Loaded>
    </Section>
  );
}
