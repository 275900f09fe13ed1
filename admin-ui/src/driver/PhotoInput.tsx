import { t } from "../i18n/catalogue";

interface Props {
  name?: string;
  photo?: File;
  onChange(photo?: File): void;
}

export function PhotoInput({ name, photo, onChange }: Props) {
  return (
    <label className="button photo">
      {`${photo ? "✓" : "+"} ${t("common.photo")}`}
      <input
        name={name}
        type="file"
        accept="image/*"
        capture="environment"
        onChange={({ target }) => onChange(target.files?.[0])}
      />
    </label>
  );
}
