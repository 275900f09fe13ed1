import { readFileSync } from "node:fs";
import { join } from "node:path";
import { storeSession } from "../api/session";
import { apiOf } from "../crud/descriptor";
import { trailField } from "../crud/show/trailFields";
import { sessionOf } from "../testing/server";

// A test of the server keeps this list true.
const audited = JSON.parse(
  readFileSync(join(__dirname, "../../../server/tests/cases/audited.json"), "utf8"),
);

test("every field that a record's history can name has a label", async () => {
  const session = sessionOf("a");
  session.userData.ability = Object.keys(audited).map((subject) => ({ action: "list", subject }));
  storeSession(session);
  const { descriptors } = await import("./descriptors");
  expect(new Set(descriptors.map(apiOf))).toEqual(new Set(Object.keys(audited)));
  const unlabelled = descriptors.flatMap((descriptor) =>
    audited[apiOf(descriptor)]
      .filter((field) => !trailField(descriptor, field))
      .map((field) => `${descriptor.name}.${field}`),
  );
  expect(unlabelled).toEqual([]);
});
