import { can } from "./api/rights";
import { landingPath } from "./api/session";
import { chooseEntry, mayBeSample, unregisterServiceWorkers } from "./entry";

test.each([
  ["Admin", "/", "office", "/dashboard/admin"],
  ["Admin", "/pickups?page=2", "office", "/pickups?page=2"],
  ["Customer", "/login", "office", "/dashboard/customer"],
  ["Customer", "/dashboard/admin", "office", "/dashboard/customer"],
  ["Driver", "/customers", "driver", "/dashboard/driver"],
  ["dev", "/", "login", "/login"],
  [undefined, "/pickups", "login", "/login?next=%2Fpickups"],
  ["Admin", "/password?token=x", "login", "/password?token=x"],
])("%s at %s gets the %s page at %s", (role, asked, page, address) => {
  expect(chooseEntry(asked, role)).toEqual({ page, address });
});

test.each([
  ["/", false],
  ["/login?next=%2Fapps%2Femail", false],
  ["/password?token=x", false],
  ["/dashboard/driver?tab=2", false],
  ["/dashboard/analytics", true],
  ["/pages/login-v1", true],
])("%s may be a sample's address: %s", (address, expected) => {
  expect(mayBeSample(address)).toBe(expected);
});

test("without a stored user, the only ability is to read Auth", () => {
  expect([can("read", "Auth"), can("list", "pickups"), landingPath(undefined)]).toEqual([
    true,
    false,
    "/login",
  ]);
});

test("service workers are unregistered", async () => {
  const unregister = jest.fn();
  Object.assign(navigator, {
    serviceWorker: { getRegistrations: async () => [{ unregister }, { unregister }] },
  });
  await unregisterServiceWorkers();
  expect(unregister).toHaveBeenCalledTimes(2);
});
