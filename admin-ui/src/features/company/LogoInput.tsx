import { Box, Button, FormHelperText, Stack } from "@mui/material";
import type { ChangeEvent } from "react";
import { useInput } from "react-admin";
import type { InputProps } from "../../crud/descriptor";
import { t } from "../../i18n/catalogue";
import { showFailure } from "../../ui/toastStore";

// As the server keeps it. Scaling it here lets a file of any size through.
const MOST = { width: 600, height: 240 };

async function asDataUrl(file: File) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, MOST.width / image.width, MOST.height / image.height);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(image.width * scale),
    height: Math.ceil(image.height * scale),
  });
  const context = Object.assign(canvas.getContext("2d")!, { imageSmoothingQuality: "high" });
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

/** On white, as it will be printed. */
export function LogoImage({ url }: { url: string }) {
  const paper = { maxWidth: 200, maxHeight: 80, p: 1, bgcolor: "#fff", borderRadius: 1 };
  return <Box component="img" src={url} alt={t("company.logo")} sx={paper} />;
}

export function LogoInput({ source }: InputProps) {
  const { field, fieldState } = useInput({ source });

  function choose({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    target.value = "";
    if (file) asDataUrl(file).then(field.onChange, () => showFailure(t("company.notALogo")));
  }

  return (
    <Box sx={{ mb: 2 }}>
      <Stack direction="row" sx={{ gap: 2, alignItems: "center", flexWrap: "wrap" }}>
        {field.value && <LogoImage url={field.value} />}
        <Button variant="outlined" component="label">
          {t("company.chooseLogo")}
          <input type="file" hidden accept="image/png,image/jpeg,image/webp" onChange={choose} />
        </Button>
        {field.value && <Button onClick={() => field.onChange("")}>{t("crud.remove")}</Button>}
      </Stack>
      <FormHelperText error={fieldState.invalid}>
        {t(fieldState.invalid ? "company.notALogo" : "company.logoHint")}
      </FormHelperText>
    </Box>
  );
}
