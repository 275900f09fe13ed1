import { initials } from "./pictures";
import { slugOf } from "./random";

const FIRST_NAMES =
  "Alma Boris Clara Dario Edith Felix Greta Hugo Irene Jonas Kira Lukas Mina".split(" ");
const SURNAMES =
  "Ashgrove Birchall Cobbold Dunmore Elwood Fernley Gorsey Hazelton Ivers Larkin Marlow".split(" ");
const COMPANIES = [
  "Amber Mill",
  "Bluefen Foods",
  "Copperleaf",
  "Driftway Hotels",
  "Eastbrook Labs",
  "Foxglove Press",
];
const COUNTRIES = ["Czechia", "Austria", "Portugal", "France", "Germany", "Ireland", "Slovakia"];

/** No two of the first 143 are alike. */
export function person(number: number) {
  const of = (choices: string[]) => choices[number % choices.length]!;
  const fullName = `${of(FIRST_NAMES)} ${of(SURNAMES)}`;
  const username = slugOf(fullName).replace("-", ".");
  return {
    fullName,
    username,
    email: `${username}@example.com`,
    avatar: initials(fullName),
    company: of(COMPANIES),
    country: of(COUNTRIES),
    contact: `+1 202 555 01${String(number % 100).padStart(2, "0")}`,
  };
}

/** Whose mailbox, chat and profile the samples show. */
export const owner = person(0);
