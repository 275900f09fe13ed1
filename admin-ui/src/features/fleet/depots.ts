import type { Api } from "../../api/types";
import type { Descriptor, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { positionSection } from "../places/position";
import { serviceTarget } from "../services/services";

type Depot = Api["Depot"];
const f = fieldKinds<Depot>();
const when = ({ kind }: Values) => kind === "disposal";

const name = f.text("name", "common.name", { required: true });
const kind = f.choice("kind", "fleet.kind", "fleet.kinds", {
  required: true,
  initial: () => "yard",
});
const hours = [
  f.time("openFrom", "fleet.openFrom", { when, bulk: true }),
  f.time("openTo", "fleet.openTo", { hint: "fleet.overMidnight", when, bulk: true }),
];
const unloadMinutes = f.number("unloadMinutes", "fleet.unloadMinutes", { when, bulk: true });
const icz = f.text("icz", "fleet.icz", { when });
const takes = f.references("serviceIds", serviceTarget, {
  label: "fleet.takes",
  hint: "fleet.takesHint",
  when,
});

export const depots: Descriptor<Depot> = {
  name: "depots",
  labels: { list: "fleet.depots", create: "fleet.newDepot", empty: "fleet.noDepots" },
  removal: { action: "crud.deactivate", consequence: "fleet.leaves" },
  hasIsActive: true,
  hasPosition: true,
  titleOf: (depot) => depot.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, kind, ...hours, unloadMinutes],
  moreColumns: [icz, takes],
  filters: [kind],
  sections: [
    {
      fields: [
        name,
        kind,
        ...hours,
        unloadMinutes,
        icz,
        { ...takes, show: (depot) => when(depot) && takes.show?.(depot) },
      ],
    },
    positionSection(true),
  ],
};
