import type { Day } from "./day";
import { errandsBefore, tippingBefore } from "./errands";

/** A route whose only job is to empty a skip and bring it back. */
function dayOf(state: string, weighedIds: number[] = []) {
  const skips = { loaded: [], unloaded: [], pickupIds: [1] };
  const stops = [
    { kind: "pickup", skips, pickups: [{ id: 1, state, skipAction: "empty" }] },
    { kind: "disposal", skips: null, pickups: [] },
    { kind: "return", skips, pickups: [] },
    { kind: "yard", skips: null, pickups: [] },
  ];
  return { route: { stops }, unloading: { weighedIds } } as unknown as Day;
}

const kindsLeft = (day: Day) => errandsBefore(day).map(({ kind }) => kind);

test("a full skip is to be tipped until it has its ticket, and then goes back", () => {
  expect(kindsLeft(dayOf("done"))).toEqual(["disposal", "return"]);
  expect(tippingBefore(dayOf("done"))?.kind).toBe("disposal");
  expect(kindsLeft(dayOf("done", [1]))).toEqual(["return"]);
});

test("a skip that could not be taken is neither tipped nor brought back", () => {
  expect(kindsLeft(dayOf("failed"))).toEqual([]);
});
