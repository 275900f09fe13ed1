import { messages, t } from "../i18n/catalogue";

export const recoveryText = messages("recovery", {
  title: [
    "Záložní kódy",
    "Recovery codes",
    "Ersatzcodes",
    "Codes de secours",
    "Códigos de recuperação",
  ],
  keep: [
    "Uložte si je mimo telefon; znovu se nezobrazí. Každý jednou nahradí kód z aplikace.",
    "Keep them away from your phone; they are not shown again. Each stands in once for the app’s code.",
    "Bewahren Sie sie getrennt vom Telefon auf; sie werden nicht erneut angezeigt. Jeder ersetzt einmal den Code der App.",
    "Gardez-les ailleurs que sur le téléphone ; ils ne seront plus affichés. Chacun remplace une fois le code de l’application.",
    "Guarde-os fora do telemóvel; não voltam a ser mostrados. Cada um substitui uma vez o código da aplicação.",
  ],
  kept: [
    "Mám je uložené",
    "I have saved them",
    "Ich habe sie gesichert",
    "Je les ai enregistrés",
    "Já os guardei",
  ],
  instead: [
    "Bez telefonu zadejte záložní kód.",
    "Without your phone, type a recovery code.",
    "Ohne Telefon geben Sie einen Ersatzcode ein.",
    "Sans téléphone, saisissez un code de secours.",
    "Sem o telemóvel, escreva um código de recuperação.",
  ],
});

export function RecoveryCodes({ codes }: { codes: string[] }) {
  return (
    <div>
      <p>{t(recoveryText.keep)}</p>
      <pre
        style={{
          fontSize: "min(14px, 3.3vw)",
          lineHeight: 1.9,
          userSelect: "all",
          overflowX: "auto",
        }}
      >
        {codes.join("\n")}
      </pre>
    </div>
  );
}
