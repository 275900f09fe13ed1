import { owner, person } from "../invented/people";
import { hoursAgo } from "../invented/random";

export type Status = "online" | "offline" | "busy" | "away";
export type Message = { message: string; time: string; senderId: number };
export type Chat = { id: number; userId: number; unseenMsgs: number; messages: Message[] };
export type Contact = {
  id: number;
  fullName: string;
  role: string;
  about: string;
  avatar: string;
  status: Status;
};

export const profileUser = {
  id: 11,
  avatar: owner.avatar,
  fullName: owner.fullName,
  role: "admin",
  about: "Keeps the shop running and the plants alive.",
  status: "online" as Status,
  settings: { isTwoStepAuthVerificationEnabled: true, isNotificationsOn: false },
};

const CONTACTS: [role: string, about: string, Status][] = [
  ["Designer", "Sketches first, asks later.", "online"],
  ["Accountant", "Closing the month until Friday.", "busy"],
  ["Warehouse lead", "Somewhere between aisles 4 and 9.", "away"],
  ["Copywriter", "Looking for a shorter word.", "offline"],
  ["Developer", "Ask me about the new checkout.", "online"],
  ["Support agent", "Happy to help from 8 to 4.", "offline"],
];

export const contacts = CONTACTS.map(([role, about, status], index): Contact => {
  const { fullName, avatar } = person(index + 1);
  return { id: index + 1, fullName, role, about, avatar, status };
});

/** The contact and the profile user take turns. */
function chatWith(userId: number, unseenMsgs: number, lines: string[]): Chat {
  const messages = lines.map((message, index) => ({
    message,
    time: hoursAgo(userId * 2 - index / 10),
    senderId: index % 2 ? profileUser.id : userId,
  }));
  return { id: userId, userId, unseenMsgs, messages };
}

export const chats = () => [
  chatWith(1, 0, [
    "I have two covers for the catalogue. Hills or harbour?",
    "Hills. They go better with the green.",
    "I hoped you would say that. Matt paper?",
    "Yes, the same as last year.",
    "Then it goes to the printer today.",
  ]),
  chatWith(2, 1, [
    "Do you still have the receipt for the shelves?",
    "It is in the blue folder.",
    "Found it, thanks!",
  ]),
  chatWith(3, 1, ["The pallets have arrived. Where do you want them?"]),
];
