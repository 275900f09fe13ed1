import { Resource } from "react-admin";
import { canEdit } from "../api/rights";
import { Refused } from "./Refused";
import { allows, apiOf, type Descriptor } from "./descriptor";
import { EditPage, FormPage } from "./form/FormPage";
import { ListPage } from "./list/ListPage";
import { ShowPage } from "./show/ShowPage";

/** The screen factory: a descriptor's list, show, edit and create screens, as far as the user's rights go. */
export function screensOf(descriptor: Descriptor) {
  const { name, CreatePage = FormPage } = descriptor;
  return (
    <Resource
      key={name}
      name={name}
      list={<ListPage key={name} descriptor={descriptor} />}
      show={<ShowPage key={name} descriptor={descriptor} />}
      edit={
        canEdit(apiOf(descriptor)) ? <EditPage key={name} descriptor={descriptor} /> : <Refused />
      }
      create={
        descriptor.labels.create && allows(descriptor, "create") ? (
          <CreatePage key={name} descriptor={descriptor} />
        ) : (
          <Refused />
        )
      }
    />
  );
}
