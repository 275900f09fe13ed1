const SAMPLE_FOLDERS = [
  ...[
    "dashboard/analytics",
    "dashboard/ecommerce",
    "apps",
    "pages",
    "misc",
    "access-control",
    "ui-element",
    "colors",
  ],
  ...[
    "icons",
    "cards",
    "components",
    "extensions",
    "page-layout",
    "forms",
    "tables",
    "datatables",
    "charts",
    "maps",
  ],
];

export const isSample = (path: string) =>
  SAMPLE_FOLDERS.some((folder) => `${path}/`.startsWith(`/${folder}/`));

/** The samples, if this address is theirs. The product has by now put an address of its own in its place. */
export default async function pageAt(address: string) {
  if (!isSample(address.split("?")[0]!)) return undefined;
  history.replaceState(history.state, "", address);
  // Unlike the product, the samples read phrases while their modules load.
  const { loadPhrases } = await import("./phrases");
  await loadPhrases();
  return import("./SamplesApp");
}
