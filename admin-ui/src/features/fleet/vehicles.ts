import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { common } from "../../i18n/common";
import { driverTarget } from "../accounts/users";
import { serviceTarget } from "../services/services";
import { text } from "./messages";

type Vehicle = Api["Vehicle"];
const f = fieldKinds<Vehicle>();
const bulk = true;

const name = f.text("name", common.name, { required: true });
const yard = f.reference(
  "yardId",
  { resource: "depots", label: text.kinds.yard, name: "name", filter: () => ({ kind: "yard" }) },
  { required: true, bulk },
);
const driver = f.reference("driverId", driverTarget, { label: text.usualDriver });
const carries = f.references("serviceIds", serviceTarget, {
  label: text.carries,
  required: true,
  bulk,
});
const capacity = [
  f.number("capacityKg", text.capacityKg, { bulk }),
  f.number("capacityLitres", text.capacityLitres, { bulk }),
];
const compaction = f.number("compaction", text.compaction, {
  required: true,
  initial: () => 1,
  bulk,
});
const shift = [
  f.time("shiftFrom", text.shiftFrom, { bulk }),
  f.time("shiftTo", text.shiftTo, { bulk }),
];
const breakMinutes = f.number("breakMinutes", text.breakMinutes, { bulk });

export const vehicles: Descriptor<Vehicle> = {
  name: "vehicles",
  labels: { list: text.vehicles, create: text.newVehicle, empty: text.noVehicles },
  removal: { action: crud.deactivate, consequence: text.leaves },
  hasIsActive: true,
  titleOf: (vehicle) => vehicle.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, driver, yard, ...shift, ...capacity],
  moreColumns: [compaction, breakMinutes, carries],
  filters: [yard, driver],
  sections: [
    { fields: [name, yard, driver, carries] },
    { title: text.capacity, fields: [...capacity, ...shift, compaction, breakMinutes] },
  ],
};
