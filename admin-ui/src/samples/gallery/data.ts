import { person } from "../invented/people";
import { daysAhead, numbered, seeded } from "../invented/random";

const POSTS = [
  "Designer",
  "Accountant",
  "Developer",
  "Support agent",
  "Buyer",
  "Warehouse lead",
  "Copywriter",
];
const { between, pick } = seeded(5);

export const employees = numbered(100, (id) => ({
  id,
  ...person(id),
  post: pick(POSTS),
  age: between(24, 63),
  salary: between(28, 74) * 100,
  startDate: daysAhead(-between(30, 2000)),
}));

export type Employee = (typeof employees)[number];

export const stops = [
  [49.2, 16.58],
  [49.208, 16.596],
  [49.203, 16.615],
  [49.192, 16.622],
  [49.186, 16.601],
] satisfies [lat: number, lon: number][];
