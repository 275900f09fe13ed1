import { t } from "../i18n/catalogue";

export function PhotoInput({ photo, onChange }: { photo?: File; onChange(photo?: File): void }) {
  return (
    <label className="button photo">
      {`${photo ? "✓" : "+"} ${t("common.photo")}`}
      <input
        type="file"
        accept="image/*"
        capture="environment"
        onChange={({ target }) => onChange(target.files?.[0])}
      />
    </label>
  );
}
