import { bilingual } from "../widgets/bilingual";

export const text = bilingual("blog", {
  recent: ["Nejnovější články", "Recent posts"],
  categories: ["Rubriky", "Categories"],
  comments: ["Komentáře: %{count}", "Comments: %{count}"],
  bookmarked: ["Záložky: %{count}", "Bookmarks: %{count}"],
  slug: ["Název v adrese", "Slug"],
  content: ["Text v HTML", "Text, in HTML"],
  Published: ["Publikováno", "Published"],
});
