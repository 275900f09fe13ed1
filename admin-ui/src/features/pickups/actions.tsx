import { Button } from "@mui/material";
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

function tellOutcome(changed: number[], skipped: number[]) {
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

export function PickupActions({ record }: { record: Api["Pickup"] }) {
  const review = useAction((accept: boolean) => post(`pickups/${record.id}/review`, { accept }));
  if (!isAdmin()) return null;
  return (
    <>
      {record.needsReview && (
        <>
          <Button variant="outlined" color="error" disabled={review.isPending} onClick={() => review.mutate(false)}>
            {t(text.reject)}
          </Button>
          <Button variant="outlined" disabled={review.isPending} onClick={() => review.mutate(true)}>
            {t(text.accept)}
          </Button>
        </>
      )}
      <DialogButton
        label={t(text.setState)}
        fields={[state, reason, ...figures, note]}
        act={(payload, key) => post(`pickups/${record.id}/states`, payload, key)}
      />
    </>
  );
}
