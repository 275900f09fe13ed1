import { post } from "../../api/client";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { text as pickups } from "../pickups/messages";
import { text } from "./messages";

type Charge = Api["Charge"];
const f = fieldKinds<Charge>();

export const reason = f.note("reason", pickups.reason, { required: true, adminOnly: true });

export function ChargeActions({ record: charge }: { record: Charge }) {
  if (!isAdmin() || charge.invoiceId) return null;
  const act = (action: string, more?: Values) => (payload: Values, key: string) =>
    post(`charges/${charge.id}/${action}`, { ...payload, ...more }, key);
  const figures = [
    f.number("quantity", common.quantity, { initial: () => charge.quantity }),
    ...(charge.pickupId ? [f.number("weightKg", common.weight, { initial: () => charge.weightKg })] : []),
  ];
  return (
    <>
      <DialogButton
        label={t(charge.isWaived ? text.chargeAgain : text.waive)}
        fields={[reason]}
        act={act("waive", { isWaived: !charge.isWaived })}
      />
      {["service", "manual"].includes(charge.kind) && (
        <DialogButton label={t(text.correct)} fields={[...figures, reason]} act={act("correct")} />
      )}
    </>
  );
}

export function ChargeFailedTrip({ pickup }: { pickup: Api["Pickup"] }) {
  if (!isAdmin() || pickup.state !== "failed") return null;
  return (
    <DialogButton
      label={t(text.chargeTrip)}
      fields={[f.money("unitPrice", text.amount, { required: true }), reason]}
      act={(payload, key) => post("charges/failedTrip", { ...payload, pickupId: pickup.id }, key)}
    />
  );
}
