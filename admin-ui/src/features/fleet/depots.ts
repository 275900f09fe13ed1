import type { Api } from "../../api/types";
import type { Descriptor, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { common } from "../../i18n/common";
import { positionSection } from "../places/position";
import { serviceTarget } from "../services/services";
import { text } from "./messages";

type Depot = Api["Depot"];
const f = fieldKinds<Depot>();
const when = ({ kind }: Values) => kind === "disposal";

const name = f.text("name", common.name, { required: true });
const kind = f.choice("kind", text.kind, text.kinds, { required: true, initial: () => "yard" });
const hours = [
  f.time("openFrom", text.openFrom, { when, bulk: true }),
  f.time("openTo", text.openTo, { when, bulk: true }),
];
const unloadMinutes = f.number("unloadMinutes", text.unloadMinutes, { when, bulk: true });
const icz = f.text("icz", text.icz, { when });
const takes = f.references("serviceIds", serviceTarget, {
  label: text.takes,
  hint: text.takesHint,
  when,
});

export const depots: Descriptor<Depot> = {
  name: "depots",
  labels: { list: text.depots, create: text.newDepot, empty: text.noDepots },
  removal: { action: crud.deactivate, consequence: text.leaves },
  hasIsActive: true,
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
