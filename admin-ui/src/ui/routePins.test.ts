import { routePins } from "./routePins";

const visit = (id, pickupPlaceId, state) => ({
  id,
  pickupPlaceId,
  kind: "pickup",
  lat: 49,
  pickups: [{ state }],
});

test("the pin of a place that is visited twice names both stops, and opens the one still to do", () => {
  const pins = routePins([visit(1, 7, "done"), visit(2, 8, "done"), visit(3, 7, "planned")], {});
  expect(pins.map(({ mark, stop }) => [mark, stop.id])).toEqual([
    ["1, 3", 3],
    ["2", 2],
    ["1, 3", 3],
  ]);
});
