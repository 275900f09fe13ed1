import { owner, person } from "../invented/people";
import { landscape } from "../invented/pictures";
import { hoursAgo } from "../invented/random";

export const LABELS = ["personal", "company", "important", "private"] as const;
export type Label = (typeof LABELS)[number];
export type Folder = "inbox" | "sent" | "draft" | "spam" | "trash";
type Recipient = { name: string; email: string };

export interface Email {
  id: number;
  from: Recipient & { avatar: string };
  to: Recipient[];
  subject: string;
  cc: Recipient[];
  bcc: Recipient[];
  message: string;
  attachments: { fileName: string; thumbnail: string; url: string; size: string }[];
  isStarred: boolean;
  labels: Label[];
  time: string;
  replies: Email[];
  folder: Folder;
  isRead: boolean;
}

const MAILS: [Folder, subject: string, body: string, Label[]][] = [
  [
    "inbox",
    "Spring catalogue proofs",
    "The proofs are back. Please check <b>page 12</b> by Friday.",
    ["company"],
  ],
  [
    "inbox",
    "Lunch on Thursday?",
    "The new place by the river has opened. Shall we try it at noon?",
    ["personal"],
  ],
  [
    "inbox",
    "Warehouse lease renewal",
    "The landlord agreed to three more years.",
    ["company", "important"],
  ],
  [
    "inbox",
    "Photos from the hike",
    "Here is the view from the top. It was worth the climb.",
    ["private"],
  ],
  [
    "inbox",
    "Quarterly figures",
    "Sales rose by <b>8%</b>, and returns fell for the third month.",
    ["important"],
  ],
  [
    "inbox",
    "Welcome our new colleague",
    "Mina joins the support team on Monday. Come and say hello.",
    [],
  ],
  [
    "inbox",
    "Your library books are due",
    "Two books are due next week. You can renew them once.",
    ["personal"],
  ],
  [
    "sent",
    "Delivery times for March",
    "Tuesdays and Fridays suit us best, any time before noon.",
    ["company"],
  ],
  [
    "sent",
    "Thank you for the workshop",
    "The team is still talking about it. Let us do another.",
    [],
  ],
  [
    "draft",
    "Ideas for the summer party",
    "A boat, a picnic, or both. I am still collecting prices.",
    ["private"],
  ],
  [
    "draft",
    "Notes from the supplier visit",
    "The new line is faster, but the packaging needs work.",
    ["company"],
  ],
  ["spam", "You have won a lighthouse", "Claim it today, before the tide comes in.", []],
  ["spam", "Ten tricks for taller sunflowers", "Gardeners cannot believe the seventh.", []],
  ["trash", "Car park closed on Sunday", "The lines are being repainted.", []],
];

const senderOf = ({ fullName, email, avatar }: typeof owner) => ({ name: fullName, email, avatar });

export function newEmail(
  id: number,
  fields: Pick<Email, "to" | "subject" | "message"> & Partial<Email>,
): Email {
  const blank = {
    cc: [],
    bcc: [],
    attachments: [],
    labels: [],
    replies: [],
    isStarred: false,
    isRead: true,
  };
  return { ...blank, id, from: senderOf(owner), time: hoursAgo(0), folder: "sent", ...fields };
}

export function emails() {
  const all = MAILS.map(([folder, subject, body, labels], index) => {
    const id = index + 1;
    const [from, to] =
      folder === "sent" || folder === "draft" ? [owner, person(id)] : [person(id), owner];
    return newEmail(id, {
      from: senderOf(from),
      to: [{ name: to.fullName, email: to.email }],
      subject,
      message: `<p>Hello ${to.fullName.split(" ")[0]},</p> <p>${body}</p> <p>${from.fullName}</p>`,
      labels: [...labels],
      folder,
      time: hoursAgo(id * id * 1.3),
      isStarred: [3, 8, 14].includes(id),
      isRead: ![1, 2, 5, 12].includes(id),
    });
  });
  const [proofs, , lease, hike] = all as [Email, Email, Email, Email];
  const picture = (fileName: string, seed: number) => ({
    fileName,
    thumbnail: landscape(seed),
    url: landscape(seed),
    size: "1 kB",
  });
  proofs.attachments = [picture("cover.svg", 2)];
  proofs.cc = [{ name: person(20).fullName, email: person(20).email }];
  hike.attachments = [picture("summit.svg", 7), picture("valley.svg", 8)];
  const question = "<p>Has the landlord answered about the lease?</p>";
  lease.replies = [
    newEmail(100, {
      to: [lease.from],
      subject: lease.subject,
      message: question,
      time: hoursAgo(40),
    }),
  ];
  return all;
}
