import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

// Imports point down this list, and folders on one line do not know each other.
const layers = [
  ["samples"],
  ["app"],
  ["dashboard", "waste", "desk"].map(feature),
  ["statistics", "calendar", "imports", "dispatch", "week", "margins", "debts"].map(feature),
  ["invoices", "weighings", "skips", "rounds", "payments"].map(feature),
  ["billing", "routing", "complaints", "bank"].map(feature),
  ["usings"].map(feature),
  ["plans"].map(feature),
  ["pickups", "villages"].map(feature),
  ["customers", "fleet", "feedback"].map(feature),
  ["accounts", "places", "services", "company", "roads"].map(feature),
  ["mail"].map(feature),
  ["crud", "driver", "login"],
  ["ui"],
  ["api"],
  ["i18n"],
];
// These load on phones, or are loaded by what does.
const light = ["driver", "login", "ui", "api", "i18n"];

function feature(name) {
  return `features/${name}`;
}

const layering = layers.flatMap((line, depth) =>
  line.map((folder) => {
    const above = layers.slice(0, depth + 1).flat();
    const banned = above
      .filter((other) => other !== folder)
      .map((other) => other.replace("features/", ""));
    const patterns = [
      {
        regex: `^(\\.\\./)+(features/)?(${banned.join("|")})(/|$)`,
        message: "Imports point down the layers.",
      },
    ];
    if (light.includes(folder)) {
      patterns.push({
        regex: "^(react-admin|ra-|@mui|@emotion)",
        message: "Too heavy for a phone.",
      });
    }
    return {
      files: [`**/src/${folder}/**`],
      rules: { "no-restricted-imports": ["error", { patterns }] },
    };
  }),
);

export default typescript.config(
  { ignores: ["**/generated.ts"] },
  js.configs.recommended,
  typescript.configs.recommended,
  hooks.configs.flat.recommended,
  layering,
  {
    files: ["**/*.tsx"],
    ignores: ["**/*.test.tsx"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "JSXText[value=/[a-zA-Z]{2}/]", message: "Text goes through the catalogue." },
      ],
    },
  },
);
