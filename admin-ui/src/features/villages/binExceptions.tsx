import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, shownOnly, type Descriptor, type Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { RelatedList } from "../../crud/list/RelatedList";
import { t } from "../../i18n/catalogue";
import { workFields } from "../customers/work";

type BinException = Api["BinException"];
const f = fieldKinds<BinException>();
const { customer, place, service } = workFields<BinException>();

const date = f.day("date", "common.date", { isUnbroken: true });
const house = f.text("house", "common.house", { required: true });
const reason = f.choice("reason", "pickups.reason", "reasons", { required: true });
const bins = f.number("bins", "villages.bins", { required: true, initial: () => 1 });
const pickup = f.link("pickupId", "pickups.origin", "pickups", "usings.pickup");

const note = (exception: Values, key: string) => post("binExceptions/note", exception, key);

function TakeBack({ record: { pickupId, house, reason } }: { record: BinException }) {
  const navigate = useNavigate();
  if (!can("note", "binExceptions")) return null;
  async function takeBack(_: Values, key: string) {
    await note({ pickupId, house, reason, bins: 0 }, key);
    await navigate(pathTo.show("pickups", pickupId));
  }
  return (
    <DialogButton
      isDangerous
      label={t("crud.remove")}
      explanation={t("villages.exceptionGoes")}
      act={takeBack}
    />
  );
}

export const binExceptions: Descriptor<BinException> = {
  name: "binExceptions",
  labels: { list: "villages.exceptions", empty: "villages.noExceptions" },
  titleOf: (exception) => `${exception.pickupPlace.name} · ${exception.house}`,
  sort: { field: "date", order: "DESC" },
  columns: [date, customer, place, service, house, reason, bins],
  mainFilters: [customer, ...f.periodFilters()],
  filters: [place, service, house, reason],
  sections: [
    { fields: [date, customer, place, service, house, reason, bins, pickup].map(shownOnly) },
  ],
  Actions: TakeBack,
};

/** On a pickup's page, where the office also enters them from paper. */
export function ExceptionsOfPickup({ record }: { record: Api["Pickup"] }) {
  const mayNote = can("note", "binExceptions") && !record.isInvoiced;
  return (
    <RelatedList
      descriptor={{ ...binExceptions, columns: [house, reason, bins] }}
      filter={{ pickupId: record.id }}
      sort={{ field: "id", order: "ASC" }}
      actions={
        mayNote && (
          <DialogButton
            button={{ variant: "text" }}
            label={t("villages.addException")}
            submitLabel={t("common.save")}
            fields={[house, reason, bins]}
            act={(payload, key) => note({ ...payload, pickupId: record.id }, key)}
          />
        )
      }
    />
  );
}
