import { Button } from "@mui/material";
import { Link } from "react-router";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { TargetInput, type Target } from "../../crud/fields/references";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { addressOf } from "../../ui/address";
import { StreetInput } from "./StreetInput";
import { positionSection } from "./position";

type Place = Api["PickupPlace"];
const f = fieldKinds<Place>();

export const placeTarget: Target = {
  resource: "pickupPlaces",
  label: "common.place",
  name: "name",
  describe: (place: Place) =>
    place.street && !place.name.includes(place.street)
      ? `${place.name} (${addressOf(place)})`
      : place.name,
};
const customerTarget: Target = {
  resource: "customers",
  label: "common.customer",
  name: "customerName",
};

const name = f.text("name", "common.name", { required: true });
const street = f.text("street", "crud.street", { Input: StreetInput });
const city = f.text("city", "crud.city", { bulk: true });
const postalCode = f.text("postalCode", "crud.postalCode", { bulk: true });
const externalId = f.text("externalId", "crud.externalId", { shownIf: seesOffice });
const accessNote = f.note("accessNote", "places.accessNote", { shownIf: seesOffice, bulk: true });
const hours = [
  f.time("windowFrom", "places.windowFrom", { bulk: true }),
  f.time("windowTo", "places.windowTo", { hint: "fleet.overMidnight", bulk: true }),
];
const customer = f.custom("customerId", "common.customer", {
  Input: (props) => <TargetInput {...props} target={customerTarget} />,
  shownIf: seesOffice,
  when: (_, place) => !place,
});
const located = f.custom("lat", "places.position", {
  shownIf: seesOffice,
  sortable: true,
  show: ({ lat, lon }) =>
    lat === null ? (
      <Tag label={t("route.unlocated")} tone="warning" />
    ) : (
      `${lat.toFixed(4)}, ${lon?.toFixed(4)}`
    ),
});

export const places: Descriptor<Place> = {
  name: "pickupPlaces",
  labels: { list: "places.list", create: "places.create", empty: "places.empty" },
  removal: { action: "crud.deactivate", consequence: "places.leaves" },
  hasIsActive: true,
  hasPosition: true,
  ListActions: () =>
    can("locate", "addresses") && (
      <Button component={Link} to="/addresses" variant="outlined">
        {t("places.locating")}
      </Button>
    ),
  titleOf: (place) => place.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, street, city, located],
  moreColumns: [postalCode, accessNote, ...hours, externalId],
  mainFilters: [customer],
  filters: [f.flagFilter("isLocated", "places.isLocated"), city],
  sections: [
    { fields: [name, customer, street, city, postalCode, externalId] },
    { title: "places.onSite", fields: [...hours, accessNote] },
    positionSection(),
  ],
};
