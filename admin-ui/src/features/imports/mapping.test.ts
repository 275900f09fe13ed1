import { readFileSync } from "node:fs";
import { join } from "node:path";
import { keysIn } from "../../i18n/catalogue";
import { fieldChoices, mappingOf, meaningsOf, withMeaning } from "./mapping";

const ofServer = (name) =>
  readFileSync(join(__dirname, "../../../../server/aso/work/imports", name), "utf8");

test("the screen knows each field and each reason that the server does", () => {
  expect(fieldChoices.map(([field]) => field).sort()).toEqual(
    Object.keys(JSON.parse(ofServer("headers.json"))).sort(),
  );
  const codes = [...ofServer("problems.py").matchAll(/^ {4}"(\w+)":/gm)].map((match) => match[1]);
  expect(Object.keys(keysIn("held")).sort()).toEqual(codes.sort());
});

test("a saved mapping fits headers in any case, and names those that are missing", () => {
  const saved = {
    columns: { place: "název", ico: "IČO", weekdays: ["po", "", "", "", "pá", "", ""] },
    values: {},
  };
  const { meanings, missing } = meaningsOf(saved, ["NAZEV", "Po", "Pá"]);
  expect(missing).toEqual(["IČO"]);
  expect(mappingOf(meanings, saved).columns).toEqual({
    place: "NAZEV",
    weekdays: ["Po", "", "", "", "Pá", "", ""],
  });
});

test("giving a meaning to one column takes it from another", () => {
  expect(withMeaning({ A: "place", B: "1" }, "C", "place")).toEqual({ B: "1", C: "place" });
  expect(withMeaning({ A: "place", B: "1" }, "C", "weekdays")).toEqual({
    A: "place",
    C: "weekdays",
  });
});

test("other columns leave the picked rules and the header as they are", () => {
  const mapping = { columns: {}, values: {}, wordings: { kombi: [] }, header: [] };
  const meanings = withMeaning({ "(1)": "weekdays" }, "(2)", "weekdays");
  const changed = mappingOf(meanings, mapping);
  expect(changed).toEqual({ ...mapping, columns: { weekdays: ["(1)", "(2)"] } });
  expect(meaningsOf(changed, ["(1)", "(2)"]).meanings).toEqual(meanings);
});

test("the screen has words for each assumption", () => {
  const codes = [...ofServer("assumptions.py").matchAll(/^ {4}"(\w+)":/gm)].map((each) => each[1]);
  expect(Object.keys(keysIn("assumed")).sort()).toEqual(codes.sort());
});
