import simpleRestProvider from "ra-data-simple-rest";
import type { DataProvider } from "react-admin";
import { send } from "../api/client";
import { Problem } from "../api/problem";
import { apiOf, type Descriptor } from "./descriptor";

// Keeps the address within what servers accept.
const IDS_PER_REQUEST = 400;

const rest = simpleRestProvider("", async (url, { method, signal } = {}) => {
  const response = await send(url.slice(1), { method, signal });
  return {
    status: response.status,
    headers: response.headers,
    body: "",
    json: await response.json(),
  };
});

/** Reads for react-admin. Writes go through `useAction`, which waits for the server's answer. */
export function dataProviderFor(descriptors: Descriptor[]): DataProvider {
  const find = (name: string) =>
    descriptors.find((each) => each.name === name) ?? { name, scope: {} };
  return {
    ...rest,
    getList: (name, params) =>
      rest.getList(apiOf(find(name)), {
        ...params,
        filter: { ...params.filter, ...find(name).scope },
      }),
    async getMany(name, { ids }) {
      const data = [];
      for (let start = 0; start < ids.length; start += IDS_PER_REQUEST) {
        data.push(
          ...(
            await rest.getMany(apiOf(find(name)), {
              ids: ids.slice(start, start + IDS_PER_REQUEST),
            })
          ).data,
        );
      }
      return { data };
    },
    async getOne(name, { id }) {
      try {
        return await rest.getOne(apiOf(find(name)), { id });
      } catch (error) {
        if (!(error instanceof Problem && error.code === "DEACTIVATED_USER")) throw error;
        // A list still gives it, so that its page can say so and offer to restore it.
        return { data: (await rest.getMany(apiOf(find(name)), { ids: [id] })).data[0]! };
      }
    },
  };
}
