import { person } from "../invented/people";
import { landscape } from "../invented/pictures";
import { daysAhead, numbered, slugOf } from "../invented/random";
import { samples as english } from "../languages/en";
import { PAGES } from "../pages";

const BOOKMARKED = ["Email", "Chat", "Todo", "Calendar"];

export const shortcuts = () =>
  PAGES.map(([link, icon], index) => {
    const title = english.titles[link];
    return {
      id: index + 1,
      target: slugOf(title),
      title,
      icon,
      link,
      isBookmarked: BOOKMARKED.includes(title),
    };
  });

export type Shortcut = ReturnType<typeof shortcuts>[number];

export const files = [
  "Catalogue cover",
  "Shop banner",
  "Valley at dawn",
  "Team card",
  "Fair poster",
].map((name, index) => ({
  title: `${name}.svg`,
  by: person(index + 1).fullName,
  size: "1 kB",
  file: landscape(index + 1),
}));

export const contacts = numbered(8, (id) => {
  const { fullName, email, avatar } = person(id);
  return { id, title: fullName, email, img: avatar, date: daysAhead(-id * 11) };
});

const SUBJECTS = [
  "The Last Ferry",
  "A Quiet Orchard",
  "Letters",
  "The Clockmaker",
  "Seven Lanterns",
  "Night Train",
];
const SETTINGS = ["of Velmora", "in November", "from the Salt Coast", "under Paper Skies"];

export const films = SUBJECTS.flatMap((subject) =>
  SETTINGS.map((setting) => `${subject} ${setting}`),
).map((title, index) => ({ title, rank: String(index + 1), id: `film-${index + 1}` }));

export type Film = (typeof films)[number];
