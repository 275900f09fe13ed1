import { t } from "../i18n/catalogue";

export function RecoveryCodes({ codes }: { codes: string[] }) {
  return (
    <div>
      <p>{t("recovery.keep")}</p>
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
