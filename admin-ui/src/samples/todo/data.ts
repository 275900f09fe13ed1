import { person } from "../invented/people";
import { daysAhead, numbered } from "../invented/random";

export const TAGS = ["team", "low", "medium", "high", "update"] as const;
export type TaskTag = (typeof TAGS)[number];

export interface Task {
  id: number;
  title: string;
  dueDate: string;
  description: string;
  assignee: { fullName: string; avatar: string };
  tags: TaskTag[];
  isCompleted: boolean;
  isDeleted: boolean;
  isImportant: boolean;
}

export const assignees = numbered(5, (id) => ({
  fullName: person(id).fullName,
  avatar: person(id).avatar,
}));

const TASKS: [title: string, description: string, dueInDays: number, TaskTag[]][] = [
  ["Order paper for the catalogue", "Matt, 120 g, as last year.", 3, ["medium"]],
  ["Count the stock in aisle 4", "Start with the top shelves.", -2, ["team", "low"]],
  ["Renew the warehouse lease", "Sign both copies.", 9, ["high"]],
  ["Book a room for the workshop", "For twelve, with a whiteboard.", 14, ["team"]],
  ["Fix the checkout on phones", "The button hides behind the keyboard.", 1, ["high", "update"]],
  ["Water the office plants", "The fern needs it twice a week.", 0, ["low"]],
  ["Send the quarterly figures", "With a note on returns.", 5, ["medium", "update"]],
  ["Print the old price list", "Nobody needs it any more.", -9, ["low"]],
  ["Prepare a desk for Mina", "A laptop, a key and a mug.", 4, ["team"]],
];

export const tasks = () =>
  TASKS.map(([title, description, dueInDays, tags], index): Task => {
    const id = index + 1;
    return {
      id,
      title,
      dueDate: daysAhead(dueInDays),
      description,
      assignee: assignees[(id * 2) % assignees.length]!,
      tags,
      isCompleted: [2, 6, 8].includes(id),
      isDeleted: id === 8,
      isImportant: [3, 5, 8].includes(id),
    };
  });
