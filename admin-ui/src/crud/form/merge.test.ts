import { mergeEdits } from "./merge";

const [a, b, c, d] = ["a", "b", "c", "d"].map((from) => ({ from }));

test.each([
  ["both add a row", [a], [a, b], [a, c], [a, c, b]],
  ["both add the same row", [], [a], [a], [a]],
  ["I add one and they remove another", [a, b], [a, b, c], [b], [b, c]],
  ["I remove one and they add another", [a, b], [b], [a, b, c], [b, c]],
  ["each edits another row", [a, b], [c, b], [a, d], [d, c]],
  ["both edit one row", [a, b], [c, b], [d, b], [b, c]],
  ["both replace one id", [1, 2], [3, 2], [4, 2], [4, 2, 3]],
  ["each sets another key", { 1: 7, 2: 7 }, { 1: 8, 2: 7 }, { 1: 7, 4: 9 }, { 1: 8, 4: 9 }],
  ["only they change a text", "a", "a", "b", "b"],
  ["both change a text", "a", "b", "c", "b"],
])("%s", (_, opened, mine, theirs, merged) => {
  expect(mergeEdits({ value: opened }, { value: mine }, { value: theirs })).toEqual({
    value: merged,
  });
});
