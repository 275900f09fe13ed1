import { Button } from "@mui/material";
import { useListContext } from "react-admin";
import { post } from "../../api/client";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import type { BulkProps, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useAction } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { common, reasons, states } from "../../i18n/common";
import { showSuccess, showToast } from "../../ui/toastStore";
import { driverTarget } from "../accounts/users";
import { Confirmation } from "./Confirmation";
import { FollowUp } from "./FollowUp";
import { text } from "./messages";

const f = fieldKinds<Api["Report"] & { driverId: number }>();
const isDone = ({ state }: Values) => state === "done";

const driver = f.reference("driverId", driverTarget, { hint: text.assignHint });
const state = f.choice("state", text.state, states, { required: true });
const reason = f.choice("reason", text.reason, reasons, {
  required: true,
  when: (values) => values.state === "failed",
});
const figures = [
  f.number("quantity", text.reportedQuantity, { when: isDone }),
  f.number("weightKg", common.weight, { when: isDone }),
];
const note = f.note("note", common.note);

export function tellOutcome(changed: number[], skipped: number[]) {
  const counted = (ids: number[]) => ({ pickups: plural(common.pickupCount, ids.length) });
  if (changed.length) showSuccess(t(text.changed, counted(changed)));
  if (skipped.length)
    showToast({ id: "skipped", kind: "notice", text: t(text.skipped, counted(skipped)), closeAfterMs: 10_000 });
}

export function AssignDriver({ selection, count, onDone }: BulkProps) {
  async function assign({ driverId = null }: Values, key: string) {
    const chosen = "ids" in selection ? { pickupIds: selection.ids } : selection;
    const { assigned, skipped } = await post<Api["Assigned"]>("pickups/assign", { driverId, ...chosen }, key);
    tellOutcome(assigned, skipped);
    onDone();
  }
  return (
    <DialogButton
      button={{ variant: "contained" }}
      label={t(text.assign)}
      title={plural(common.pickupCount, count)}
      fields={[driver]}
      act={assign}
    />
  );
}

export function SetStates({ selection, count, onDone }: BulkProps) {
  async function report(payload: Values, key: string) {
    const { ids, skipped } = await post<Api["Reported"]>("pickups/states", { ...payload, ...selection }, key);
    tellOutcome(ids, skipped);
    onDone();
  }
  return (
    <DialogButton
      label={t(text.setState)}
      title={plural(common.pickupCount, count)}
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

export function Review({ id, size }: { id: number; size?: "small" }) {
  const review = useAction((accept: boolean) => post(`pickups/${id}/review`, { accept }));
  const button = { size, variant: "outlined", disabled: review.isPending } as const;
  return (
    <>
      <Button {...button} color="error" onClick={() => review.mutate(false)}>
        {t(text.reject)}
      </Button>
      <Button {...button} onClick={() => review.mutate(true)}>
        {t(text.accept)}
      </Button>
    </>
  );
}

export function PickupActions({ record }: { record: Api["Pickup"] }) {
  const confirmation = ["done", "failed"].includes(record.state) && <Confirmation pickup={record} />;
  if (!isAdmin()) return confirmation;
  return (
    <>
      {confirmation}
      {record.needsReview && <Review id={record.id} />}
      {record.state === "failed" && !record.isClosed && <FollowUp ids={[record.id]} />}
      <DialogButton
        label={t(text.setState)}
        fields={[state, reason, ...figures, note]}
        act={(payload, key) => post(`pickups/${record.id}/states`, payload, key)}
      />
    </>
  );
}
