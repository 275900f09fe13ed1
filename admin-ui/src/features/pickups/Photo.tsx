import { Box } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useCallback } from "react";
import { send } from "../../api/client";
import { Loaded } from "../../crud/Page";
import { t } from "../../i18n/catalogue";

/** An image tag cannot carry the token, so the photo is fetched first. */
export function Photo({ id, resource = "photos" }: { id: number; resource?: string }) {
  const query = useQuery({
    queryKey: ["photo", id],
    queryFn: async () => (await send(`${resource}/${id}`)).blob(),
    staleTime: Infinity,
    meta: { isSnapshot: true },
  });
  const photo = query.data;
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = (image.src = URL.createObjectURL(photo!));
      return () => URL.revokeObjectURL(url);
    },
    [photo],
  );
  return (
    <Loaded query={query}>
      {() => (
        <Box
          component="img"
          ref={show}
          alt={t("common.photo")}
          sx={{ maxWidth: "100%", maxHeight: 480, borderRadius: 1 }}
        />
      )}
    </Loaded>
  );
}
