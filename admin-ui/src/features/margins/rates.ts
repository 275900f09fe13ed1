import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay } from "../../i18n/format";
import { WasteCodeInput } from "../services/WasteCodeInput";
import { siteTarget } from "../weighings/weighings";

const since = { required: true, initial: today, bulk: true };
const amount = { required: true, bulk: true };
const removal = { action: "crud.remove", consequence: "margins.rateGoes" } as const;

const p = fieldKinds<Api["DisposalPrice"]>();
const site = p.reference("depotId", siteTarget, { required: true });
const priceFields = [
  site,
  p.text("wasteCode", "services.wasteCode", {
    Input: WasteCodeInput,
    hint: "margins.codeHint",
    show: ({ wasteCode }) => wasteCode ?? t("margins.anyCode"),
  }),
  p.day("validFrom", "crud.validFrom", since),
  p.money("pricePerTonne", "margins.pricePerTonne", { ...amount, hint: "margins.priceHint" }),
];

export const disposalPrices: Descriptor<Api["DisposalPrice"]> = {
  name: "disposalPrices",
  labels: { list: "margins.prices", create: "margins.newPrice", empty: "margins.noPrices" },
  removal,
  titleOf: ({ depot, wasteCode, validFrom }) => dotted(depot.name, wasteCode, formatDay(validFrom)),
  sort: { field: "validFrom", order: "DESC" },
  columns: priceFields,
  mainFilters: [site],
  sections: [{ fields: priceFields }],
};

const c = fieldKinds<Api["VehicleCost"]>();
const vehicle = c.reference(
  "vehicleId",
  { resource: "vehicles", label: "margins.vehicle", name: "name" },
  { required: true },
);
const costFields = [
  vehicle,
  c.day("validFrom", "crud.validFrom", since),
  c.money("costPerKm", "margins.costPerKm", { ...amount, hint: "margins.perKmHint" }),
  c.money("costPerHour", "margins.costPerHour", { ...amount, hint: "margins.perHourHint" }),
];

export const vehicleCosts: Descriptor<Api["VehicleCost"]> = {
  name: "vehicleCosts",
  labels: { list: "margins.costs", create: "margins.newCost", empty: "margins.noCosts" },
  removal,
  titleOf: ({ vehicle, validFrom }) => dotted(vehicle.name, formatDay(validFrom)),
  sort: { field: "validFrom", order: "DESC" },
  columns: costFields,
  mainFilters: [vehicle],
  sections: [{ fields: costFields }],
};
