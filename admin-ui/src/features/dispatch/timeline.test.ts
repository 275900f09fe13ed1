import { lanesOf } from "./lanes";
import { axisOf, blocksOf, HOUR } from "./timeline";

const DATE = "2027-03-01";
const at = (time) => `${time < "12" ? "2027-03-02" : DATE}T${time}:00+01:00`;
const visit = (stopId, kind, time, more = {}) => ({
  ...{ stopId, kind, eta: at(time), stayS: 900, breakS: 0, lateS: 0, isAhead: true },
  ...more,
});
const timeline = {
  visits: [
    visit(1, "yard", "22:00", { stayS: 0, isAhead: false }),
    visit(2, "pickup", "23:00", { isAhead: false }),
    visit(3, "pickup", "23:45", { lateS: 300 }),
    visit(4, "disposal", "01:00", { breakS: 1800 }),
    visit(5, "yard", "02:30", { stayS: 0, breakS: 900 }),
  ],
  shiftFrom: at("22:00"),
  shiftTo: at("02:00"),
  endsAt: at("02:30"),
  unroutedS: 2700,
};
const pickups = [
  { id: 8, driverId: 7, state: "done" },
  { id: 9, driverId: 7, state: "planned" },
];
const stops = [
  { id: 2, pickupIds: [8] },
  { id: 3, pickupIds: [9] },
];
const lanes = lanesOf({ pickups, lanes: [{ driverId: 7, stops, timeline }] }, "");

test("the axis goes on past midnight, to the end of the last work", () => {
  expect(axisOf(DATE, lanes)).toEqual({ date: DATE, from: 22 * HOUR, to: 28 * HOUR });
});

test("a finished stop ends at its report, and a break may come before a site or the yard", () => {
  const blocks = blocksOf(DATE, lanes[1]);
  expect(blocks.map(({ kind, from, to, state }) => [kind, from / HOUR, to / HOUR, state])).toEqual([
    ["stop", 22.75, 23, "behind"],
    ["stop", 23.75, 24, "late"],
    ["break", 24, 24.5, undefined],
    ["unloading", 25, 25.25, undefined],
    ["break", 25.25, 25.5, undefined],
    ["unrouted", 26.5, 27.25, undefined],
  ]);
});
