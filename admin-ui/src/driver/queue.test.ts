import { storeSession } from "../api/session";
import { sessionOf } from "../testing/server";
import { isSafe, outboxOf } from "./outbox";
import { senderOf } from "./sender";

// jsdom has no IndexedDB. The browser tests use the real one.
const mockDatabase = { photos: new Map(), fault: undefined };
jest.mock("idb-keyval", () => {
  const unlessBroken = (act) => async (key, photo) =>
    mockDatabase.fault ? mockDatabase.fault() : act(key, photo);
  return {
    createStore: () => ({}),
    get: unlessBroken((key) => mockDatabase.photos.get(key)),
    set: unlessBroken((key, photo) => mockDatabase.photos.set(key, photo)),
    del: unlessBroken((key) => mockDatabase.photos.delete(key)),
  };
});

const OK = [201, {}];
const FAULT = [500, { code: "SERVER_ERROR" }];
const never = () => new Promise(() => {});
const broken = () =>
  Promise.reject(new DOMException("Connection to Indexed Database server lost", "UnknownError"));
const noSignal = () => Promise.reject(new TypeError("Failed to fetch"));

let outbox, sender, answer, asked, taken;
let userId = 0;

beforeEach(() => {
  jest.useFakeTimers();
  const session = sessionOf("a", "Driver");
  storeSession({ ...session, userData: { ...session.userData, id: ++userId } });
  outbox = outboxOf(userId);
  sender = senderOf(outbox, () => {});
  mockDatabase.fault = undefined;
  answer = () => OK;
  asked = [];
  taken = [];
  jest.spyOn(globalThis, "fetch").mockImplementation(async (url, { body, headers }) => {
    const path = String(url).slice(5);
    const name =
      typeof body === "string"
        ? `${path} ${JSON.parse(body).state ?? ""}`.trim()
        : path.split("&")[0];
    asked.push({ name, path, key: headers.get("Idempotency-Key") });
    const [status, json] = await answer(name);
    if (status < 300 && body) taken.push(name);
    return { status, ok: status < 300, json: async () => json };
  });
});
afterEach(() => jest.useRealTimers());

const done = (id, more = {}) => outbox.add(`Place ${id}`, { id, state: "done", ...more });
const withPhoto = () => ({ photo: new Blob(["pixels"]) });
const reasons = () => outbox.entries().map((entry) => entry.refusal ?? sender.reasonOf(entry));

async function send(afterMs = 0) {
  await jest.advanceTimersByTimeAsync(afterMs);
  await sender.send();
  await jest.advanceTimersByTimeAsync(0);
}

test("without signal nothing is blamed, and all then go in order under their keys", async () => {
  await Promise.all([done(1), done(2)]);
  outbox.addWeighing("Site", { depotId: 1, wasteCode: "200101", netKg: null, number: "" }, [1, 2]);
  answer = noSignal;
  await send();
  expect([asked.map(({ name }) => name), reasons()]).toEqual([
    ["pickups/1/states done", "installation"],
    [undefined, undefined, undefined],
  ]);
  answer = () => OK;
  await Promise.all([send(), send()]);
  expect(taken).toEqual(["pickups/1/states done", "pickups/2/states done", "weighings"]);
  expect([asked[2].key, outbox.entries()]).toEqual([asked[0].key, []]);
});

test("a report that always gets a 500 says so, and only its own undo waits for it", async () => {
  await Promise.all([done(1), done(1, { state: "planned" }), done(2)]);
  answer = (name) => (name === "pickups/1/states done" ? FAULT : OK);
  await send();
  expect([taken, reasons()]).toEqual([
    ["pickups/2/states done"],
    ["Něco se pokazilo. Zkuste to znovu.", undefined],
  ]);
  answer = () => OK;
  await send();
  expect(taken.slice(1)).toEqual(["pickups/1/states done", "pickups/1/states planned"]);
});

test("a failing report is tried less and less often, and at once when the driver asks", async () => {
  await done(1);
  answer = () => FAULT;
  for (let round = 0; round < 12; round++) await send(5000);
  expect(asked).toHaveLength(6);
  sender.endPauses();
  await send();
  expect(asked).toHaveLength(7);
});

test("a report that alone gets no answer steps aside", async () => {
  await Promise.all([done(1), done(2)]);
  answer = (name) => (name.startsWith("pickups/1") ? noSignal() : OK);
  await send();
  expect([taken, reasons()]).toEqual([["pickups/2/states done"], [undefined]]);
  await send();
  expect(reasons()).toEqual(["Server není dostupný. Zkontrolujte připojení."]);
});

test("a refused ticket keeps its reason, and is not sent again", async () => {
  outbox.addWeighing("Site", { depotId: 1, wasteCode: "200101", netKg: "5", number: "A1" }, []);
  answer = () => [422, { code: "INVALID", errors: { number: "taken" } }];
  await send();
  await send(60_000);
  expect([asked.length, reasons()]).toEqual([1, ["Lístek s tímto číslem už je zapsaný."]]);
});

test("a slow photo holds up no report, and names the report that it belongs to", async () => {
  await done(1, withPhoto());
  const [{ report }] = outbox.entries();
  answer = (name) => (name.startsWith("photos") ? never() : OK);
  await send();
  await done(1, { state: "planned" });
  await send();
  expect(taken).toEqual(["pickups/1/states done", "pickups/1/states planned"]);
  expect(asked[1].path).toBe(`photos?${new URLSearchParams({ pickupId: 1, at: report.at })}`);
});

test.each([broken, never])("a stored photo that cannot be read waits alone: %p", async (fault) => {
  await Promise.all([done(1, withPhoto()), done(2)]);
  mockDatabase.fault = fault;
  await send();
  await jest.advanceTimersByTimeAsync(10_000);
  expect([taken, reasons()]).toEqual([
    ["pickups/1/states done", "pickups/2/states done"],
    ["Úložiště telefonu neodpovídá."],
  ]);
  mockDatabase.fault = undefined;
  await send();
  expect([taken.at(-1), outbox.entries()]).toEqual(["photos?pickupId=1", []]);
});

test("a photo that cannot be stored is sent from memory, after its report", async () => {
  mockDatabase.fault = broken;
  await done(1, withPhoto());
  expect(outbox.entries().map(isSafe)).toEqual([false]);
  await send();
  expect([taken, outbox.entries()]).toEqual([["pickups/1/states done", "photos?pickupId=1"], []]);
});

test("a photo that the phone has lost is said to be lost, and its report arrives", async () => {
  await done(1, withPhoto());
  mockDatabase.photos.clear();
  await send();
  expect([taken, reasons()]).toEqual([["pickups/1/states done"], ["V telefonu se nezachovalo."]]);
});

test("a photo over the limit is refused in words, once, and holds nothing up", async () => {
  await Promise.all([done(1, withPhoto()), done(2)]);
  answer = (name) => (name.startsWith("photos") ? [409, { code: "TOO_MANY_PHOTOS" }] : OK);
  await send();
  await send();
  expect([asked.length, taken.length]).toEqual([3, 2]);
  expect(reasons()).toEqual([expect.stringContaining("Hlášení dorazilo")]);
});

test("with the phone's storage full, reports wait in memory and arrive once", async () => {
  await done(1);
  jest.spyOn(Storage.prototype, "setItem").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
  await done(2);
  expect(outbox.entries().map(isSafe)).toEqual([true, false]);
  await send();
  await send();
  expect([taken, outbox.entries()]).toEqual([
    ["pickups/1/states done", "pickups/2/states done"],
    [],
  ]);
});

test("a damaged entry holds up nothing", async () => {
  localStorage.setItem(`outbox:${userId}:00000001:a`, '{"key":"outb');
  await done(2);
  await send();
  expect([taken, reasons()]).toEqual([["pickups/2/states done"], ["V telefonu se nezachovalo."]]);
});

test("nothing is sent under another driver's login", async () => {
  await done(1);
  const session = sessionOf("b", "Driver");
  storeSession({ ...session, userData: { ...session.userData, id: 999 } });
  await send();
  expect([asked, reasons()]).toEqual([[], [undefined]]);
});
