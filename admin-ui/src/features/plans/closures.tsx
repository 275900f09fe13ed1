import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatDayWithWeekday } from "../../i18n/format";
import { placeTarget } from "../places/places";
import { serviceTarget } from "../services/services";

type Closure = Api["Closure"];
const f = fieldKinds<Closure>();
const titleOf = (closure: Closure) => formatDayWithWeekday(closure.date);

const fields = [
  f.day("date", "common.date", { required: true, show: titleOf }),
  f.day("movedTo", "plans.movedTo", {
    hint: "plans.movedToHint",
    show: ({ movedTo }) =>
      movedTo ? formatDayWithWeekday(movedTo) : <Tag label={t("plans.dropped")} tone="warning" />,
  }),
  f.references("serviceIds", serviceTarget, {
    label: "services.list",
    hint: "plans.emptyMeansAll",
  }),
  f.references("pickupPlaceIds", placeTarget, {
    label: "places.list",
    hint: "plans.emptyMeansAll",
  }),
  f.note("note", "common.note", { bulk: true }),
];

export const closures: Descriptor<Closure> = {
  name: "closures",
  labels: { list: "plans.closures", create: "plans.newClosure", empty: "plans.noClosures" },
  removal: { action: "crud.remove", consequence: "plans.closureGoes" },
  titleOf,
  sort: { field: "date", order: "DESC" },
  columns: fields,
  filters: f.periodFilters(),
  sections: [{ fields: [...fields, shownOnly(f.day("slideOf", "plans.slideOf"))] }],
};
