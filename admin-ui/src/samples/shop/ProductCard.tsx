import Favorite from "@mui/icons-material/Favorite";
import { Button, Card, Checkbox, Rating, Stack, Typography } from "@mui/material";
import { Link } from "react-router";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { discard, post } from "../server/client";
import { formatDollars } from "../widgets/format";
import { Icon } from "../widgets/Icon";
import { Muted, Picture } from "../widgets/layout";
import { LinkButton, TextLink } from "../widgets/links";
import type { ShownProduct } from "./calls";

type Props = { product: ShownProduct };

export const SHOP = "/apps/ecommerce/shop";
export const linkTo = ({ slug }: ShownProduct) => `/apps/ecommerce/product-detail/${slug}`;

export function ProductCard({ product }: Props) {
  return (
    <Card component="article" sx={{ display: "flex", flexDirection: "column" }}>
      <Link to={linkTo(product)} tabIndex={-1} aria-hidden>
        <Picture src={product.image} />
      </Link>
      <Stack spacing={1} useFlexGap sx={{ flex: 1, p: 2 }}>
        <Typography variant="h2">
          <TextLink to={linkTo(product)}>{product.name}</TextLink>
        </Typography>
        <Muted sx={{ flex: 1 }}>{product.description}</Muted>
        <Offer product={product} />
      </Stack>
    </Card>
  );
}

/** The price and rating, and the buttons that put a product in the cart or on the wishlist. */
export function Offer({ product: { id, price, rating, isInCart, isInWishlist } }: Props) {
  const buy = useAction(() => post("/apps/ecommerce/cart", { productId: id }));
  const wish = useAction((isWished: boolean) =>
    isWished
      ? post("/apps/ecommerce/wishlist", { productId: id })
      : discard(`/apps/ecommerce/wishlist/${id}`),
  );
  return (
    <>
      <Row sx={{ justifyContent: "space-between" }}>
        <Typography sx={{ fontSize: 20, fontWeight: 650 }}>{formatDollars(price)}</Typography>
        <Rating
          readOnly
          size="small"
          value={rating}
          getLabelText={() => t("samples.shop.rating", { rating })}
        />
      </Row>
      <Row sx={{ "& .MuiButton-root": { flex: 1 } }}>
        {isInCart ? (
          <LinkButton
            to="/apps/ecommerce/checkout"
            label="samples.shop.viewCart"
            variant="outlined"
          />
        ) : (
          <Button variant="contained" onClick={() => buy.mutate()}>
            {t("samples.shop.addToCart")}
          </Button>
        )}
        <Checkbox
          color="error"
          icon={<Icon name="Heart" />}
          checkedIcon={<Favorite fontSize="small" />}
          checked={isInWishlist}
          onChange={(_, isWished) => wish.mutate(isWished)}
          slotProps={{ input: { "aria-label": t("samples.shop.wish") } }}
        />
      </Row>
    </>
  );
}
