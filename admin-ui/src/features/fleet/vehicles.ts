import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { driverTarget } from "../accounts/users";
import { serviceTarget } from "../services/services";

type Vehicle = Api["Vehicle"];
const f = fieldKinds<Vehicle>();
const bulk = true;

const name = f.text("name", "common.name", { required: true });
const yard = f.reference(
  "yardId",
  { resource: "depots", label: "fleet.kinds.yard", name: "name", filter: () => ({ kind: "yard" }) },
  { required: true, bulk },
);
const driver = f.reference("driverId", driverTarget, { label: "fleet.usualDriver" });
const carries = f.references("serviceIds", serviceTarget, {
  label: "fleet.carries",
  required: true,
  bulk,
});
const capacity = [
  f.number("capacityKg", "fleet.capacityKg", { bulk }),
  f.number("capacityLitres", "fleet.capacityLitres", { bulk }),
];
const compaction = f.number("compaction", "fleet.compaction", {
  required: true,
  initial: () => 1,
  bulk,
});
const skipSlots = [
  f.number("skipSlots", "fleet.skipSlots", { hint: "fleet.skipSlotsHint", bulk }),
  f.number("emptySkipSlots", "fleet.emptySkipSlots", { hint: "fleet.emptySkipSlotsHint", bulk }),
];
const shift = [
  f.time("shiftFrom", "fleet.shiftFrom", { bulk }),
  f.time("shiftTo", "fleet.shiftTo", { hint: "fleet.overMidnight", bulk }),
];
const breakMinutes = f.number("breakMinutes", "fleet.breakMinutes", { bulk });

export const vehicles: Descriptor<Vehicle> = {
  name: "vehicles",
  labels: { list: "fleet.vehicles", create: "fleet.newVehicle", empty: "fleet.noVehicles" },
  removal: { action: "crud.deactivate", consequence: "fleet.leaves" },
  hasIsActive: true,
  titleOf: (vehicle) => vehicle.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, driver, yard, ...shift, ...capacity],
  moreColumns: [compaction, breakMinutes, ...skipSlots, carries],
  filters: [yard, driver],
  sections: [
    { fields: [name, yard, driver, carries] },
    { title: "fleet.capacity", fields: [...capacity, ...shift, compaction, breakMinutes] },
    { title: "fleet.skipCarrier", fields: skipSlots },
  ],
};
