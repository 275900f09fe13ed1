import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatDayWithWeekday } from "../../i18n/format";
import { text as places } from "../places/messages";
import { placeTarget } from "../places/places";
import { text as services } from "../services/messages";
import { serviceTarget } from "../services/services";
import { text } from "./messages";

type Closure = Api["Closure"];
const f = fieldKinds<Closure>();
const titleOf = (closure: Closure) => formatDayWithWeekday(closure.date);

const fields = [
  f.day("date", common.date, { required: true, show: titleOf }),
  f.day("movedTo", text.movedTo, {
    hint: text.movedToHint,
    show: ({ movedTo }) =>
      movedTo ? formatDayWithWeekday(movedTo) : <Tag label={t(text.dropped)} tone="warning" />,
  }),
  f.references("serviceIds", serviceTarget, { label: services.list, hint: text.emptyMeansAll }),
  f.references("pickupPlaceIds", placeTarget, { label: places.list, hint: text.emptyMeansAll }),
  f.note("note", common.note, { bulk: true }),
];

export const closures: Descriptor<Closure> = {
  name: "closures",
  labels: { list: text.closures, create: text.newClosure, empty: text.noClosures },
  removal: { action: crud.remove, consequence: text.closureGoes },
  titleOf,
  sort: { field: "date", order: "DESC" },
  columns: fields,
  filters: f.periodFilters(),
  sections: [{ fields: [...fields, shownOnly(f.day("slideOf", text.slideOf))] }],
};
