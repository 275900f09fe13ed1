import { person } from "../invented/people";
import { landscape } from "../invented/pictures";
import { daysAhead, numbered, slugOf } from "../invented/random";

export const categories = [
  { category: "Travel", icon: "Map" },
  { category: "Design", icon: "Palette" },
  { category: "Work", icon: "Package" },
  { category: "Home", icon: "Home" },
];

const POSTS: [title: string, tags: string[], opening: string][] = [
  [
    "Three days on the ridge",
    ["Travel"],
    "We packed too much and walked too far, and would do it again.",
  ],
  [
    "Choosing paper for a catalogue",
    ["Design", "Work"],
    "Readers feel the paper before they read a word.",
  ],
  [
    "A desk with less on it",
    ["Home", "Work"],
    "For a month I kept only a lamp, a notebook and a mug.",
  ],
  ["What our returns taught us", ["Work"], "Every parcel that comes back carries a small lesson."],
  [
    "Colours borrowed from hills",
    ["Design", "Travel"],
    "Our spring palette began as a photo from a train.",
  ],
  ["Mending before buying", ["Home"], "Most lamps need only a new switch and ten minutes."],
];
const BODY = `<h3>What worked</h3>
<p>Starting small helped most. We changed one thing at a time and wrote down what happened.</p>
<ul><li>Decide what matters before you begin.</li><li>Ask someone who has done it.</li>
<li>Leave room for a <b>second attempt</b>.</li></ul>
<blockquote>The plan was useful mainly as something to depart from.</blockquote>`;
const COMMENTS = [
  "Just what I needed today.",
  "I would like to read a second part.",
  "We tried this, and it works.",
];

export const posts = () =>
  POSTS.map(([title, tags, opening], index) => ({
    id: index + 1,
    title,
    slug: slugOf(title),
    status: "Published" as const,
    img: landscape(index + 28),
    avatar: person(index + 1).avatar,
    userFullName: person(index + 1).fullName,
    createdTime: daysAhead(-4 - index * 9),
    tags,
    content: `<p>${opening}</p>\n${BODY}`,
    bookmarked: Math.round(1900 / (index + 1)),
    comments: numbered(3 - (index % 3), (number) => ({
      avatar: person(index + number + 9).avatar,
      userFullName: person(index + number + 9).fullName,
      commentedAt: daysAhead(number - 4 - index * 9),
      commentText: COMMENTS[number - 1]!,
    })),
  }));

export type Post = ReturnType<typeof posts>[number];
