import { caughtUp } from "./useBoard";

const pickup = (id, driverId) => ({ id, driverId });
const known = {
  stamp: "a",
  lanes: [{ driverId: 7 }, { driverId: 8 }, { driverId: 9 }],
  pickups: [pickup(1, 7), pickup(2, 8), pickup(3, null), pickup(4, 9)],
};

test("changed lanes replace the known ones, and a lane that has gone takes its pickups along", () => {
  const lanes = [{ driverId: 6 }, { driverId: 8, isStale: true }];
  const changes = {
    stamp: "b",
    driverIds: [6, 7, 8],
    keptDriverIds: [null, 7],
    lanes,
    pickups: [pickup(2, 6)],
  };
  expect(caughtUp(known, changes)).toMatchObject({
    stamp: "b",
    lanes: [lanes[0], { driverId: 7 }, lanes[1]],
    pickups: [pickup(1, 7), pickup(3, null), pickup(2, 6)],
  });
});

test("an unchanged board stays the same object, so nothing is drawn again", () => {
  expect(caughtUp(known, { stamp: "a", lanes: [], pickups: [] })).toBe(known);
});
