import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { formatDay } from "../../i18n/format";
import { customerTarget } from "../customers/work";

type Population = Api["Population"];
const f = fieldKinds<Population>();

export const newYearsDay = () => `${today().slice(0, 4)}-01-01`;

const customer = f.reference("customerId", customerTarget, { required: true, fixed: true });
const fields = [
  customer,
  f.day("validFrom", "crud.validFrom", { required: true, initial: newYearsDay }),
  f.number("inhabitants", "villages.inhabitants", {
    required: true,
    hint: "villages.inhabitantsHint",
  }),
];

export const populations: Descriptor<Population> = {
  name: "populations",
  shownIf: seesOffice,
  labels: {
    list: "villages.populations",
    create: "villages.newPopulation",
    empty: "villages.noPopulations",
  },
  removal: { action: "crud.remove", consequence: "villages.populationGoes" },
  titleOf: (population) =>
    `${population.customer.customerName} · ${formatDay(population.validFrom)}`,
  sort: { field: "validFrom", order: "DESC" },
  columns: fields,
  mainFilters: [customer],
  sections: [{ fields }],
};
