import { parseCoordinates } from "./coordinates";

test.each(["49.2976, 17.394", "49.2976N, 17.394E", "49,2976; 17,394", " 49.2976°N 17.394°E "])(
  "%s is a position",
  (pasted) => {
    expect(parseCoordinates(pasted)).toEqual([49.2976, 17.394]);
  },
);

test("one number with a decimal comma is not a pair", () => {
  expect(parseCoordinates("49,2976")).toBeUndefined();
});
