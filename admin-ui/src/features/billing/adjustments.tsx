import { post } from "../../api/client";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { dotted, formatDay } from "../../i18n/format";
import { KilogramsInput } from "../pickups/KilogramsInput";

type Charge = Api["Charge"];
const f = fieldKinds<Charge>();

export const reason = f.note("reason", "pickups.reason", { required: true, shownIf: seesOffice });

export function kindOf(charge: Pick<Charge, "kind" | "isDifference" | "tickets" | "billing">) {
  if (charge.billing) {
    const fee = t(charge.kind === "monthlyFee" ? "plans.fee" : "charges.kinds.perInhabitant");
    const how: Key = charge.isDifference
      ? "villages.correction"
      : `plans.billings.${charge.billing}`;
    return dotted(fee, t(how));
  }
  const kind = t(`charges.kinds.${charge.kind}`);
  if (!charge.isDifference) return kind;
  if (!charge.tickets && charge.kind.startsWith("skip"))
    return dotted(kind, t("skipRates.correction"));
  if (charge.kind === "perInhabitant" || charge.kind.startsWith("tonneFee"))
    return dotted(kind, t("villages.correction"));
  if (!charge.tickets) return t("charges.feeDifference");
  return dotted(charge.kind !== "service" && kind, t("charges.weightDifference"));
}

function correctable(charge: Charge) {
  const quantity = f.number("quantity", "common.quantity", { initial: () => charge.quantity });
  const weight = f.number("weightKg", "common.weight", {
    initial: () => charge.weightKg,
    Input: KilogramsInput,
  });
  const date = f.day("date", "common.date", { required: true, initial: () => charge.date });
  const description = f.text("description", "charges.description", {
    initial: () => charge.description,
  });
  const price = f.money("unitPrice", "charges.unitPrice", {
    required: true,
    initial: () => charge.unitPrice,
  });
  if (charge.isDifference) return [];
  // Only a share can be set here. The ticket itself has the rest.
  if (charge.isByTicket)
    return charge.kind === "service" && charge.billedKg !== null ? [weight] : [];
  if (charge.kind === "service") return charge.pickupId ? [quantity, weight] : [quantity];
  if (charge.kind === "manual")
    return [quantity, { ...price, hint: "charges.discountHint" }, date, description] as const;
  return charge.kind === "failedTrip"
    ? ([{ ...price, label: "charges.amount" }, date, description] as const)
    : [];
}

export function ChargeActions({ record: charge }: { record: Charge }) {
  if (!can("correct", "charges") || charge.invoiceId) return null;
  const figures = correctable(charge);
  const waive = (payload: Values, key: string) =>
    post(`charges/${charge.id}/waive`, { ...payload, isWaived: !charge.isWaived }, key);
  // The payload leaves out what is blank, which would keep a text that was cleared.
  const blank = charge.description ? { description: null } : {};
  const correct = (payload: Values, key: string) =>
    post(`charges/${charge.id}/correct`, { ...blank, ...payload }, key);
  return (
    <>
      <DialogButton
        label={t(charge.isWaived ? "charges.chargeAgain" : "charges.waive")}
        fields={[reason]}
        act={waive}
      />
      {figures.length > 0 && (
        <DialogButton label={t("charges.correct")} fields={[...figures, reason]} act={correct} />
      )}
    </>
  );
}

/** Also once the pickup has been tried again, for as long as a failed trip has no charge. */
export function ChargeFailedTrip({ pickup }: { pickup: Api["Pickup"] }) {
  const options = { enabled: can("list_failed_trips", "charges"), placeholderData: undefined };
  const trips =
    useApi<Api["Trip"][]>("charges/failedTrips", { pickupId: pickup.id }, options).data ?? [];
  const trip = trips.filter(({ isCharged }) => !isCharged).at(-1);
  if (!trip) return null;
  return (
    <DialogButton
      label={t("charges.chargeTrip")}
      title={`${t("charges.kinds.failedTrip")} ${formatDay(trip.date)}`}
      fields={[f.money("unitPrice", "charges.amount", { required: true }), reason]}
      act={(payload, key) => post("charges/failedTrip", { ...payload, pickupId: pickup.id }, key)}
    />
  );
}
