import { lanesOf, movesOf, reordered } from "./lanes";

const pickup = (id, driverId, pickupPlaceId, more = {}) => ({
  ...{ id, driverId, pickupPlaceId, name: `Místo ${pickupPlaceId}`, customer: "Obec", service: "Papír" },
  ...more,
});
const pickups = [
  pickup(1, 7, 10),
  pickup(2, 7, 20),
  pickup(3, 7, 20, { service: "Směs" }),
  pickup(4, null, 30),
  pickup(5, 7, 40),
];
const board = { pickups, lanes: [{ driverId: 7, placeIds: [20, 99, 10] }] };

test("a lane follows its route, and new stops come last", () => {
  expect(lanesOf(board, "").map((lane) => lane.stops.map((stop) => stop.placeId))).toEqual([[30], [20, 10, 40]]);
});

test("the filter ignores accents and narrows a stop to the pickups that match", () => {
  expect(lanesOf(board, "smes misto")[1].shown).toEqual([{ placeId: 20, number: 1, pickups: [pickups[2]] }]);
});

test("moves name the driver that each pickup had", () => {
  expect(movesOf(pickups, 7)).toEqual([{ pickupIds: [4], fromDriverId: null, driverId: 7 }]);
});

test.each([
  [[3], 1, [3, 1, 2, 4]],
  [[1], 4, [2, 3, 4, 1]],
  [[4, 2], 1, [2, 4, 1, 3]],
  [[2], 2, [1, 2, 3, 4]],
])("%j dropped on %j", (moved, target, order) => {
  expect(reordered([1, 2, 3, 4], moved, target)).toEqual(order);
});
