import { Button } from "@mui/material";
import { Link } from "react-router";
import { post, put } from "../../api/client";
import { today } from "../../api/installation";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { showSuccess } from "../../ui/toastStore";
import { workFields } from "../customers/work";

type Complaint = Api["Complaint"];
const f = fieldKinds<Complaint>();
const { customer, place, service, titleOf } = workFields<Complaint>();

const createdAt = f.instant("createdAt", "common.date");
const kind = f.choice("kind", "complaints.kind", "complaints.kinds", { required: true });
const description = f.note("description", "complaints.description");
const answer = f.note("answer", "complaints.answer");
const isResolved = f.flag("isResolved", "complaints.isResolved", { bulk: true });
const day = fieldKinds<{ date: string }>().day("date", "common.date", {
  required: true,
  initial: () => addDays(today(), 1),
});
const links = [
  f.link("pickupId", "usings.pickup", "pickups", "pickups.show"),
  f.link("serviceUsingId", "complaints.repeat", "serviceUsings", "pickups.order"),
];

export function Complain({ pickup, size }: { pickup: Api["Pickup"]; size?: "small" }) {
  const mayComplain =
    !seesOffice() && pickup.date <= today() && pickup.state !== "cancelled" && !pickup.isWithdrawn;
  const waiting = useApi<Complaint[]>(
    "complaints",
    { isResolved: false },
    { enabled: mayComplain },
  ).data;
  if (!mayComplain) return null;
  const complaint = waiting?.find(({ pickupId }) => pickupId === pickup.id);
  if (complaint)
    return (
      <Button component={Link} to={pathTo.show("complaints", complaint.id)} size={size}>
        {t("complaints.complained")}
      </Button>
    );
  return (
    <DialogButton
      button={{ size }}
      label={t("complaints.complain")}
      fields={[kind, description]}
      act={(payload, key) =>
        post("complaints", { ...payload, pickupId: pickup.id }, key).then(() =>
          showSuccess(t("complaints.received")),
        )
      }
    />
  );
}

export function Amends({ record, size }: { record: Complaint; size?: "small" }) {
  if (!can("repeat", "complaints") || record.isResolved) return null;
  const dialog = {
    button: { size },
    title: titleOf(record),
    explanation: record.description ?? undefined,
  };
  return (
    <>
      <DialogButton
        {...dialog}
        label={t("complaints.reply")}
        fields={[{ ...answer, required: true }]}
        act={(payload) =>
          put(`complaints/${record.id}`, { ...payload, isResolved: true, version: record.version })
        }
      />
      <DialogButton
        {...dialog}
        label={t("complaints.repeat")}
        fields={[day]}
        act={(payload, key) => post(`complaints/${record.id}/repeat`, payload, key)}
      />
    </>
  );
}

export const complaints: Descriptor<Complaint> = {
  name: "complaints",
  labels: { list: "complaints.list", empty: "complaints.empty" },
  removal: { action: "crud.remove", consequence: "complaints.goes" },
  titleOf,
  sort: { field: "createdAt", order: "DESC" },
  columns: [createdAt, place, customer, service, kind, isResolved],
  moreColumns: [description, answer],
  filters: [customer, place, kind, isResolved],
  sections: [
    {
      fields: [
        ...[createdAt, customer, place, service, kind, ...links, description].map(shownOnly),
        answer,
        isResolved,
      ],
    },
  ],
  Actions: Amends,
};
