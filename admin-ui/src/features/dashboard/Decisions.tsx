import { useQueries } from "@tanstack/react-query";
import { getPage } from "../../api/client";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { Section } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { addDays, monthEnd } from "../../i18n/days";
import { useWaitingCount } from "../bank/waiting";
import { Matters, type Matter } from "./Matters";

type Attention = Api["Dashboard"]["attention"];

/** Each access sees what it can act on, and one that only reads sees all that it may. */
function isForMe(action: string, resource: string) {
  const isViewer = !can("assign", "pickups") && !can("run", "invoices");
  return can(isViewer ? "list" : action, resource);
}

function ofAttention(attention: Attention): Matter[] {
  const matter = (name: keyof Attention, to: string) => ({
    label: t(`dashboard.attention.${name}`),
    count: attention[name],
    to,
    isUrgent: name === "express",
  });
  const failed = { state: "failed", isClosed: false, fromDate: addDays(today(), -7) };
  const ofDispatcher = [
    matter("express", "/board"),
    matter("unassigned", "/board"),
    matter("toReview", pathTo.list("pickups", { needsReview: true })),
    matter("overdue", pathTo.list("pickups", { isOverdue: true })),
    matter("failed", pathTo.list("pickups", failed)),
    matter("unlocated", pathTo.list("pickupPlaces", { isLocated: false })),
  ];
  const unpriced = matter("unpriced", pathTo.list("charges", { isUnpriced: true }));
  return [
    ...(isForMe("assign", "pickups") ? ofDispatcher : []),
    ...(isForMe("correct", "charges") ? [unpriced] : []),
  ];
}

/** Lists whose every row waits for someone who may change it. */
const WAITING: { label: Key; resource: string; filter: Values }[] = [
  { label: "dashboard.complaints", resource: "complaints", filter: { isResolved: false } },
  { label: "skips.standingTooLong", resource: "skipHires", filter: { isStandingTooLong: true } },
  { label: "dashboard.unweighed", resource: "weighings", filter: { isUnweighed: true } },
  { label: "dashboard.drafts", resource: "invoices", filter: { status: "draft" } },
];

function useWaiting(): Matter[] | undefined {
  const lists = WAITING.filter(({ resource }) => isForMe("update", resource));
  const counts = useQueries({
    queries: lists.map(({ resource, filter }) => ({
      queryKey: ["count", resource, filter],
      queryFn: () => getPage(resource, { filter, range: [0, 0] }),
    })),
  });
  if (counts.some(({ isPending }) => isPending)) return undefined;
  return lists.map(({ label, resource, filter }, index) => ({
    label: t(label),
    count: counts[index]!.data?.total ?? 0,
    to: pathTo.list(resource, filter),
  }));
}

/** Customers whose work up to the last month's end is on no issued invoice yet. */
function useUnbilled(): Matter {
  const closing = useApi<Api["Closing"]>(
    "invoices/closing",
    { toDate: monthEnd(today(), -1) },
    { enabled: can("run", "invoices") },
  );
  const unbilled = closing.data?.customers.filter(({ isReady, net }) => !isReady || Number(net));
  return { label: t("dashboard.unbilled"), count: unbilled?.length ?? 0, to: "/closing" };
}

export function Decisions({ attention }: { attention: Attention }) {
  const waiting = useWaiting();
  const payments = { label: t("bank.waiting"), count: useWaitingCount() ?? 0, to: "/bank" };
  const unbilled = useUnbilled();
  const matters = [...ofAttention(attention), unbilled, payments, ...(waiting ?? [])];
  return (
    <Section title={t("dashboard.decisions")}>
      {(waiting || matters.some(({ count }) => count)) && (
        <Matters matters={matters} allWell={t("dashboard.nothingWaits")} />
      )}
    </Section>
  );
}
