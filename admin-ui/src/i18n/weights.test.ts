import { doubtAbout } from "./weights";

test.each([
  ["1.250", ["1250", "1.25"]],
  ["12,000", ["12000", "12"]],
  ["1.234", ["1234", "1.2340"]],
])("%s is asked about, and neither answer is asked about again", (typed, answers) => {
  expect(doubtAbout(typed).answers).toEqual(answers);
  expect(answers.map(doubtAbout)).toEqual([undefined, undefined]);
});

test.each(["1 250", "1250", "120,5", "0,125", "1250.125"])("%s is clear", (typed) => {
  expect(doubtAbout(typed)).toBeUndefined();
});
