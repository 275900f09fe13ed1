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
const figures = [
  f.number("quantity", "pickups.reportedQuantity", { when: isDone }),
  f.number("weightKg", "common.weight", { when: isDone, Input: KilogramsInput }),
];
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

export function AssignDriver({ selection, count, onDone }: BulkProps) {
  const chosen = "ids" in selection ? { pickupIds: selection.ids.map(Number) } : selection;
  async function assign({ driverId = null }: Values, key: string) {
    const { assigned, skipped } = await post<Api["Assigned"]>(
      "pickups/assign",
      { driverId, ...chosen },
      key,
    );
    tellOutcome(assigned, skipped);
    onDone();
  }
  return (
    <DialogButton
      button={{ variant: "contained" }}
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
function CancelOrder({ pickup }: { pickup: Api["Pickup"] }) {
  const { serviceUsingId, state, date, isWithdrawn, pickupPlace, service } = pickup;
  const isInTime = hasPermission("schedule") || date > today();
  const mayCancel = can("delete", "serviceUsings") && isInTime;
  if (!serviceUsingId || state !== "planned" || isWithdrawn || !mayCancel) return null;
  return (
    <DialogButton
      isDangerous
      label={t("pickups.cancelOrder")}
      title={dotted(pickupPlace.name, service.name, formatDay(date))}
      explanation={t("pickups.cancelsOrder")}
      act={() => request(`serviceUsings/${serviceUsingId}`, { method: "DELETE" })}
    />
  );
}

export function SetState({ id, size }: { id: number; size?: "small" }) {
  return (
    <DialogButton
      button={{ size }}
      label={t("pickups.setState")}
      fields={[state, reason, ...figures, note]}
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
      {hasPermission("schedule") && <SetState id={record.id} />}
    </>
  );
}
