import { landscape } from "../invented/pictures";
import { daysAhead, slugOf } from "../invented/random";

const TOPICS: [title: string, icon: string, desc: string, answers: Record<string, string>][] = [
  [
    "Account Settings",
    "Settings",
    "Your name, password and notifications.",
    {
      "How do I change my password?": "Open <b>Account settings</b> and choose a new one.",
      "Can I change my username?": "Yes, as long as nobody else has the new one.",
      "How do I get fewer e-mails?": "Switch off what you do not need under <b>Notifications</b>.",
    },
  ],
  [
    "API Questions",
    "Link",
    "Keys, limits and versions.",
    {
      "Where do I find my key?": "An owner can create one in the team’s settings.",
      "Is there a rate limit?": "Each key may make <b>60 calls</b> a minute.",
    },
  ],
  [
    "Billing",
    "CreditCard",
    "Plans, invoices and refunds.",
    {
      "When am I billed?": "On the day of the month on which you signed up.",
      "Can I change my plan?": "At any time. We credit the unused days.",
    },
  ],
  [
    "Copyright & Legal",
    "Lock",
    "Who owns what, and for how long.",
    {
      "Who owns my content?": "You do. We only store and show it.",
      "How long do you keep data?": "For 30 days after an account is closed.",
    },
  ],
  [
    "Mobile Apps",
    "Phone",
    "Working from a phone or a tablet.",
    {
      "Does the app work offline?": "You can read offline, and changes are sent later.",
      "Which phones are supported?": "Any that still gets security updates.",
    },
  ],
  [
    "Using KnowHow",
    "Help",
    "Writing and arranging articles.",
    {
      "How do I write an article?": "Choose a category, and start with the reader’s question.",
      "Can I reorder categories?": "Drag them into the order that you want.",
    },
  ],
];

const FURTHER_HELP = `<h3>If that does not help</h3>
<ol><li>Reload the page and try once more.</li><li>Look through the related questions.</li>
<li>Write to support, and say what you expected to happen.</li></ol>`;

export const cards = TOPICS.map(([title, , desc], index) => ({
  id: index + 1,
  category: slugOf(title),
  img: landscape(index + 21),
  title,
  desc,
}));

export const categories = TOPICS.map(([title, icon, , answers], index) => ({
  id: index + 1,
  title,
  icon,
  iconColor: ["primary", "info", "warning"][index % 3]!,
  questions: Object.keys(answers).map((question, place) => ({
    id: place + 1,
    question,
    slug: slugOf(question),
  })),
}));

export const articles = categories.flatMap(({ questions }, index) =>
  questions.map(({ question, slug }) => ({
    slug,
    title: question,
    lastUpdated: daysAhead(-12 - index),
    relatedQuestions: questions.filter((other) => other.slug !== slug),
    content: `<p>${TOPICS[index]![3][question]}</p>${FURTHER_HELP}`,
  })),
);
