import { addPhrases } from "../i18n/catalogue";
import { downloadPhrases } from "../i18n/download";
import { inLanguage } from "../i18n/locale";
import type { samples } from "./languages/cs";

declare module "../i18n/keys" {
  interface Parts {
    samples: { samples: typeof samples };
  }
}

const files = import.meta.glob<typeof samples>("./languages/*.ts", { import: "samples" });

/** The office's and the samples' own, for which English stands in where a language has none. */
export async function loadPhrases() {
  const download = inLanguage(files) ?? inLanguage(files, "en")!;
  const [office, own] = await Promise.all([downloadPhrases("office"), download()]);
  addPhrases([...office, { samples: own }]);
}
