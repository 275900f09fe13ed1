import { Pagination } from "@mui/material";
import { text as crud } from "../../crud/messages";
import { Empty, Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { t, type Key } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { Choice, SearchBox } from "../widgets/controls";
import { parentAt, titleAt } from "../widgets/format";
import { Tiles } from "../widgets/layout";
import { words } from "../widgets/messages";
import { SHOP_PAGE_SIZE, type ShownProduct } from "./calls";
import { orders, text } from "./messages";
import { ProductCard, SHOP } from "./ProductCard";

function Products({ products, empty }: { products: ShownProduct[]; empty: Key }) {
  if (!products.length) return <Empty text={t(empty)} />;
  return (
    <Tiles>
      {products.map((product) => (
        <ProductCard key={product.id} product={product} />
      ))}
    </Tiles>
  );
}

export function ShopPage() {
  const [asked, change] = useUrlState({ q: "", sortBy: "featured", page: "1" });
  const query = useSample<{ products: ShownProduct[]; total: number }>(
    "/apps/ecommerce/products",
    asked,
  );
  const pageCount = Math.ceil((query.data?.total ?? 0) / SHOP_PAGE_SIZE);
  return (
    <Page narrow title={titleAt(SHOP)}>
      <Row sx={{ gap: 1.5 }}>
        <SearchBox value={asked.q} onChange={(q) => change({ q, page: "1" })} />
        <Choice
          label={words.sortBy}
          choices={orders}
          value={asked.sortBy}
          onChange={(sortBy) => change({ sortBy, page: "1" })}
        />
      </Row>
      <Loaded query={query}>
        {({ products }) => <Products products={products} empty={crud.noMatches} />}
      </Loaded>
      {pageCount > 1 && (
        <Pagination
          color="primary"
          count={pageCount}
          page={Number(asked.page)}
          onChange={(_, page) => change({ page: String(page) })}
          sx={{ alignSelf: "center" }}
        />
      )}
    </Page>
  );
}

export function WishlistPage() {
  const query = useSample<{ products: ShownProduct[] }>("/apps/ecommerce/wishlist");
  return (
    <Page narrow title={titleAt("/apps/ecommerce/wishlist")} parent={parentAt(SHOP)}>
      <Loaded query={query}>
        {({ products }) => <Products products={products} empty={text.noWishes} />}
      </Loaded>
    </Page>
  );
}
