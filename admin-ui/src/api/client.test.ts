import { fakeServer, sessionOf } from "../testing/server";
import { get } from "./client";
import { accessToken, SESSION_STORED, storeSession } from "./session";

beforeEach(() => storeSession(sessionOf("old")));

const needsNewToken = ({ token }) =>
  token === "Bearer access new" ? [200, "fine"] : [401, { code: "UNAUTHORIZED" }];

test("calls that meet an expired token share one refresh, and are sent again", async () => {
  const calls = fakeServer((call) =>
    call.path === "auth/refresh" ? [200, sessionOf("new")] : needsNewToken(call),
  );
  expect(await Promise.all([get("a"), get("b")])).toEqual(["fine", "fine"]);
  expect(calls.filter(({ path }) => path === "auth/refresh")).toHaveLength(1);
});

test("a refresh whose answer is lost logs nobody out", async () => {
  fakeServer((call) =>
    call.path === "auth/refresh" ? Promise.reject(new TypeError()) : needsNewToken(call),
  );
  await expect(get("a")).rejects.toMatchObject({ code: "OFFLINE" });
  expect(accessToken()).toBe("access old");
});

test("a refresh that another tab has overtaken logs nobody out", async () => {
  fakeServer((call) => {
    if (call.path !== "auth/refresh") return needsNewToken(call);
    storeSession(sessionOf("new"));
    return [401, { code: "INVALID_REFRESH_TOKEN" }];
  });
  expect(await get("a")).toBe("fine");
});

test("a forbidden call brings the user's present rights", async () => {
  const renewed = new Promise((done) => addEventListener(SESSION_STORED, done));
  fakeServer(({ path }) =>
    path === "auth/refresh" ? [200, sessionOf("new")] : [403, { code: "FORBIDDEN" }],
  );
  await expect(get("a")).rejects.toMatchObject({ status: 403 });
  await renewed;
  expect(accessToken()).toBe("access new");
});

test("a refusal arrives in the user's language", async () => {
  fakeServer(() => [409, { code: "ILLEGAL_STATE" }]);
  await expect(get("a")).rejects.toThrow("Stav svozu teď takto změnit nelze.");
});
