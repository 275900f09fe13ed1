import { Box, MenuItem, TextField, Typography } from "@mui/material";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDayOfYear } from "../../i18n/format";
import { numbered } from "../invented/random";
import { discard, records } from "../server/client";
import { IconAction } from "../widgets/controls";
import { formatDollars, formatPercent } from "../widgets/format";
import { Icon } from "../widgets/Icon";
import { Muted, Picture } from "../widgets/layout";
import { TextLink } from "../widgets/links";
import type { CartProduct } from "./calls";
import { linkTo } from "./ProductCard";

export const removeFromCart = ({ id }: CartProduct) => discard(`/apps/ecommerce/cart/${id}`);

export function CartLine({ product }: { product: CartProduct }) {
  const { id, name, image, price, qty, shippingDate, discountPercentage, offers } = product;
  const remove = useAction(removeFromCart);
  const setQuantity = useAction(async (chosen: number) =>
    Object.assign(
      records.cart.find((line) => line.productId === id)!,
      { qty: chosen },
    ),
  );
  const terms = {
    day: formatDayOfYear(shippingDate),
    discount: formatPercent(discountPercentage),
    offers,
  };
  return (
    <Row component="article" sx={{ gap: 1.5 }}>
      <Picture src={image} ratio="1" sx={{ width: 64, borderRadius: 1 }} />
      <Box sx={{ flex: "1 1 200px" }}>
        <Typography variant="h3" component="h2">
          <TextLink to={linkTo(product)}>{name}</TextLink>
        </Typography>
        <Muted>{t("samples.shop.terms", terms)}</Muted>
      </Box>
      <TextField
        select
        label={t("common.quantity")}
        value={qty}
        onChange={(event) => setQuantity.mutate(Number(event.target.value))}
        sx={{ width: 88 }}
      >
        {numbered(9, (count) => (
          <MenuItem key={count} value={count}>
            {count}
          </MenuItem>
        ))}
      </TextField>
      <Typography sx={{ minWidth: 76, ml: "auto", fontWeight: 650, textAlign: "right" }}>
        {formatDollars(price * qty)}
      </Typography>
      <IconAction label={t("crud.removeRow")} onClick={() => remove.mutate(product)}>
        <Icon name="Trash" />
      </IconAction>
    </Row>
  );
}
