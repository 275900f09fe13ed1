import type { Phrases } from "./catalogue";
import type { Part } from "./keys";
import { inLanguage, locale } from "./locale";

// With a query of its own, each part of a file is built as a download of its own.
const PARTS = {
  shared: import.meta.glob<Phrases>("../languages/*.ts", { import: "shared", query: "?shared" }),
  login: import.meta.glob<Phrases>("../languages/*.ts", { import: "login", query: "?login" }),
  driver: import.meta.glob<Phrases>("../languages/*.ts", { import: "driver", query: "?driver" }),
  office: import.meta.glob<Phrases>("../languages/*.ts", { import: "office", query: "?office" }),
};

/** What one page shows, in the user's language. */
export async function downloadPhrases(page: Exclude<Part, "shared">) {
  const download = (code: string) =>
    Promise.all([PARTS.shared, PARTS[page]].map((files) => inLanguage(files, code)!()));
  const lastDownloaded = `downloadedLocale:${page}`;
  try {
    const phrases = await download(locale);
    localStorage.setItem(lastDownloaded, locale);
    return phrases;
  } catch {
    // A language chosen without signal is not on the phone yet. The one before still is.
    return download(localStorage.getItem(lastDownloaded) ?? locale);
  }
}
