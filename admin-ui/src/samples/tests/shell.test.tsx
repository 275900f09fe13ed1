import { render } from "@testing-library/react";
import { flatten } from "../../i18n/catalogue";
import { isSample } from "../gate";
import { samples as czech } from "../languages/cs";
import { samples as english } from "../languages/en";
import { PAGES } from "../pages";
import { found } from "../search/found";
import { Html } from "../widgets/Html";
import { get, startAfresh } from "./calling";

// All of MUI would take seconds to load.
jest.mock("@mui/material", () => ({ Box: "div" }));

test("every sample page passes the gate, and no page of the product does", () => {
  const products = ["/", "/dashboard/admin", "/calendar", "/pickups/1/show", "/applications"];
  expect([...PAGES.map(([link]) => link), ...products].filter((path) => !isSample(path))).toEqual(
    products,
  );
});

test.each([
  ["", { Pages: 4, Files: 4, Contacts: 4 }],
  ["SHOP", { Pages: 1, Files: 1 }],
  ["nothing like it", {}],
])("searching for %j finds %j", async (typed, expected) => {
  startAfresh();
  const counts = {};
  for (const { groupTitle } of found((await get("/api/main-search/data")).searchArr, typed)) {
    counts[groupTitle] = (counts[groupTitle] ?? 0) + 1;
  }
  expect(counts).toEqual(expected);
});

test.each([
  ["<p>Hello <b>Alma</b></p>", "<p>Hello <b>Alma</b></p>"],
  ["<p onclick='go()' style='color: red'>Hi</p><script>go()</script>", "<p>Hi</p>"],
  ["<a href='javascript:go()'>Hi</a><img src='/picture.png'>", "<a>Hi</a>"],
])("%s is shown as %s", (html, safe) => {
  expect(render(<Html html={html} />).container.firstChild.innerHTML).toBe(safe);
});

test("every label is in Czech and English with the same placeholders", () => {
  const placeholdersIn = (phrases) =>
    Object.fromEntries(
      flatten(phrases).map(([key, text]) => [key, text.match(/%\{\w+\}/g)?.sort()]),
    );
  expect(flatten(czech).length).toBeGreaterThan(200);
  expect(placeholdersIn(english)).toStrictEqual(placeholdersIn(czech));
  expect([...flatten(czech), ...flatten(english)].filter(([, text]) => !text)).toEqual([]);
});
