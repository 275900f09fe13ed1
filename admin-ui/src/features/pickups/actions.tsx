import { useListContext } from "react-admin";
import { post, request } from "../../api/client";
import { today } from "../../api/installation";
import { can, hasPermission } from "../../api/rights";
import type { Api } from "../../api/types";
import type { BulkProps, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDay } from "../../i18n/format";
import { serviceOf } from "../../ui/stops";
import { showSuccess, showToast } from "../../ui/toastStore";
import { driverTarget } from "../accounts/users";
import { NotCarriedByChosenDriver } from "./NotCarried";
import { Confirmation } from "./Confirmation";
import { FollowUp } from "./FollowUp";
import { KilogramsInput } from "./KilogramsInput";

const f = fieldKinds<Api["Report"] & { driverId: number }>();
const isDone = ({ state }: Values) => state === "done";

const driver = f.reference("driverId", driverTarget, { hint: "pickups.assignHint" });
const state = f.choice("state", "pickups.state", "states", { required: true });
const reason = f.choice("reason", "pickups.reason", "reasons", {
  required: true,
  when: (values) => values.state === "failed",
});
const quantity = f.number("quantity", "pickups.reportedQuantity", { when: isDone });
const weight = f.number("weightKg", "common.weight", { when: isDone, Input: KilogramsInput });
const skipNumber = f.text("skipNumber", "skips.brought", { when: isDone });
const note = f.note("note", "common.note");

export function tellOutcome(changed: number[], skipped: number[]) {
  const counted = (ids: number[]) => ({ pickups: plural("common.pickupCount", ids.length) });
  if (changed.length) showSuccess(t("pickups.changed", counted(changed)));
  if (skipped.length)
    showToast({
      id: "skipped",
      kind: "notice",
      text: t("pickups.skipped", counted(skipped)),
      closeAfterMs: 10_000,
    });
}

const QUIET = { variant: "text", size: "small" } as const;

type AssignProps = Omit<BulkProps, "onDone"> & { onDone?(): void; isQuiet?: boolean };

export function AssignDriver({ selection, count, onDone, isQuiet }: AssignProps) {
  const chosen = "ids" in selection ? { pickupIds: selection.ids.map(Number) } : selection;
  async function assign({ driverId = null }: Values, key: string) {
    const { assigned, skipped } = await post<Api["Assigned"]>(
      "pickups/assign",
      { driverId, ...chosen },
      key,
    );
    tellOutcome(assigned, skipped);
    onDone?.();
  }
  return (
    <DialogButton
      button={isQuiet ? QUIET : { variant: "contained" }}
      label={t("pickups.assign")}
      title={plural("common.pickupCount", count)}
      fields={[driver]}
      act={assign}
    >
      <NotCarriedByChosenDriver which={chosen} />
    </DialogButton>
  );
}

export function SetStates({ selection, count, onDone }: BulkProps) {
  async function report(payload: Values, key: string) {
    const { ids, skipped } = await post<Api["Reported"]>(
      "pickups/states",
      { ...payload, ...selection },
      key,
    );
    tellOutcome(ids, skipped);
    onDone();
  }
  return (
    <DialogButton
      label={t("pickups.setState")}
      title={plural("common.pickupCount", count)}
      fields={[state, reason, note]}
      act={report}
    />
  );
}

export function FollowUpFailures({ selection, onDone }: BulkProps) {
  const { filterValues } = useListContext();
  return (
    filterValues.state === "failed" &&
    "ids" in selection && <FollowUp ids={selection.ids.map(Number)} onDone={onDone} />
  );
}

/** As on the order's own page. A customer may cancel only before the day. */
export function CancelOrder({ pickup, isQuiet }: { pickup: Api["Pickup"]; isQuiet?: boolean }) {
  const { id, serviceUsingId, skipHireId, state, date, isWithdrawn, pickupPlace } = pickup;
  const isInTime = hasPermission("schedule") || date > today();
  const mayCancel = can("delete", "serviceUsings") && isInTime;
  if (!(serviceUsingId || skipHireId) || state !== "planned" || isWithdrawn || !mayCancel)
    return null;
  return (
    <DialogButton
      isDangerous
      button={isQuiet ? QUIET : undefined}
      label={t("pickups.cancelOrder")}
      title={dotted(pickupPlace.name, serviceOf(pickup), formatDay(date))}
      explanation={t(skipHireId ? "usings.cancels" : "pickups.cancelsOrder")}
      act={() =>
        skipHireId
          ? post(`pickups/${id}/states`, { state: "cancelled" })
          : request(`serviceUsings/${serviceUsingId}`, { method: "DELETE" })
      }
    />
  );
}

interface SetStateProps {
  id: number;
  skipAction?: Api["Pickup"]["skipAction"];
  size?: "small";
}

/** A skip's job has no quantity, and only some bring a skip or take waste. */
function figuresOf(action: SetStateProps["skipAction"]) {
  if (!action) return [quantity, weight];
  if (action === "deliver") return [skipNumber];
  return action === "exchange" ? [skipNumber, weight] : [weight];
}

export function SetState({ id, skipAction, size }: SetStateProps) {
  return (
    <DialogButton
      button={{ size }}
      label={t("pickups.setState")}
      fields={[state, reason, ...figuresOf(skipAction), note]}
      act={(payload, key) => post(`pickups/${id}/states`, payload, key)}
    />
  );
}

export function PickupActions({ record }: { record: Api["Pickup"] }) {
  const confirmation = ["done", "failed"].includes(record.state) && (
    <Confirmation pickup={record} />
  );
  const isOpenFailure = record.state === "failed" && !record.isClosed;
  return (
    <>
      {confirmation}
      <CancelOrder pickup={record} />
      {isOpenFailure && can("follow_up", "pickups") && <FollowUp ids={[record.id]} />}
      {hasPermission("schedule") && <SetState id={record.id} skipAction={record.skipAction} />}
    </>
  );
}
