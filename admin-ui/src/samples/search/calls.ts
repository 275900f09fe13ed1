import { Hono } from "hono";
import { withId } from "../server/listing";
import { contacts, files, films, type Shortcut } from "./data";

export type Findable = Partial<Shortcut & (typeof files)[number] & (typeof contacts)[number]> & {
  title: string;
};
export type SearchGroup = {
  groupTitle: "Pages" | "Files" | "Contacts";
  searchLimit: number;
  data: Findable[];
};

const searchLimit = 4;

export function searchCalls({ shortcuts }: { shortcuts: Shortcut[] }) {
  const searchArr: SearchGroup[] = [
    { groupTitle: "Pages", searchLimit, data: shortcuts },
    { groupTitle: "Files", searchLimit, data: files },
    { groupTitle: "Contacts", searchLimit, data: contacts },
  ];
  return new Hono()
    .basePath("/api")
    .get("/autocomplete/data", (c) => c.json({ autoComplete: films }))
    .get("/main-search/data", (c) => c.json({ searchArr }))
    .get("/bookmarks/data", (c) =>
      c.json({
        suggestions: shortcuts,
        bookmarks: shortcuts.filter((shortcut) => shortcut.isBookmarked),
      }),
    )
    .post("/bookmarks/update", async (c) => {
      const shortcut = withId(shortcuts, (await c.req.json()).id);
      if (shortcut) shortcut.isBookmarked = !shortcut.isBookmarked;
      return c.json({});
    });
}
