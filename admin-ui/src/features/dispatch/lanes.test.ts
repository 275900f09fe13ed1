import { idsOf, lanesOf, movesOf, notCarried, reordered } from "./lanes";

const pickup = (id, driverId, pickupPlaceId, more = {}) => ({
  ...{
    id,
    driverId,
    pickupPlaceId,
    name: `Místo ${pickupPlaceId}`,
    customer: "Obec",
    service: "Papír",
  },
  ...more,
});
const pickups = [
  pickup(1, 7, 10),
  pickup(2, 7, 20),
  pickup(3, 7, 20, { service: "Směs" }),
  pickup(4, null, 30),
  pickup(5, 7, 40),
];
const boardWith = (...stops) => ({
  pickups,
  lanes: [{ driverId: 7, stops: stops.map((pickupIds, id) => ({ id, pickupIds })) }],
});
const board = boardWith([2, 3], [99], [1]);
const stopsOn = (board) =>
  lanesOf(board, "").map((lane) => lane.stops.map((stop) => idsOf(stop.pickups)));

test("a lane follows its route, and new stops come last", () => {
  expect(stopsOn(board)).toEqual([[[4]], [[2, 3], [1], [5]]]);
});

test("two visits to one place are two stops", () => {
  expect(stopsOn(boardWith([3], [1], [2], [5]))[1]).toEqual([[3], [1], [2], [5]]);
});

test("a pickup of several loads is listed once, and the others keep their numbers on the route", () => {
  const [, lane] = lanesOf(boardWith([1], [2, 3], [1], [5]), "");
  expect(lane.stops.map((stop) => [stop.number, stop.key])).toEqual([
    [1, 1],
    [2, 2],
    [4, 5],
  ]);
});

test("a truck keeps its colour whoever drives it, and whoever else is on the board", () => {
  const colors = (...lanes) => lanesOf({ pickups: [], lanes }, "").map((lane) => lane.color);
  const trucks = Array.from({ length: 44 }, (_, at) => ({
    driverId: at + 1,
    vehicle: { id: at + 1 },
  }));
  expect(new Set(colors(...trucks, { driverId: 45 })).size).toBe(46);
  expect(colors({ driverId: 99, vehicle: { id: 30 } })[1]).toBe(colors(...trucks)[30]);
});

test("two drivers who both have work left with one truck are marked", () => {
  const lanes = [7, 8, 9].map((driverId) => ({ driverId, vehicle: { id: 1 }, stops: [] }));
  const marks = (...states) => {
    const pickups = states.map((state, at) => pickup(at, 7 + at, at, { state }));
    return lanesOf({ pickups, lanes }, "").map((lane) => lane.sharesTruck);
  };
  expect(marks("planned", "planned")).toEqual([false, true, true, false]);
  expect(marks("done", "planned")).toEqual([false, false, false, false]);
});

test("a vehicle's services rule out only open pickups, and no vehicle rules out none", () => {
  const [paper, ...others] = [
    { serviceId: 1, state: "planned" },
    { serviceId: 1, state: "done" },
    { serviceId: 2, state: "planned" },
  ];
  expect(notCarried({ serviceIds: [2] }, [paper, ...others])).toEqual([paper]);
  expect(notCarried({ serviceIds: null }, [paper])).toEqual([]);
});

test("the filter ignores accents and narrows a stop to the pickups that match", () => {
  expect(lanesOf(board, "smes misto")[1].shown).toEqual([
    { key: 2, id: 0, number: 1, pickups: [pickups[2]] },
  ]);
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
