import { t } from "./catalogue";
import { formatKilograms, parseDecimal } from "./format";

/** "1.250" is 1250 on a scale's printout, and 1.25 to a computer. Gives the question, and each answer as it is typed. */
export function doubtAbout(typed: string) {
  const small = parseDecimal(typed);
  if (!/^[1-9]\d{0,2}\.\d{3}$/.test(small)) return undefined;
  const large = small.replace(".", "");
  // A fourth decimal shows that the first three are decimals too.
  const exact = typed.trim().endsWith("0") ? String(Number(small)) : `${small}0`;
  return {
    question: t("weights.whichWeight", {
      large: formatKilograms(large),
      small: formatKilograms(small),
    }),
    answers: [large, exact],
  };
}
