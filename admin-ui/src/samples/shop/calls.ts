import { Hono } from "hono";
import { daysAhead, seeded } from "../invented/random";
import { contains, missing, nextId, pageOf, remove, withId } from "../server/listing";
import { COLOR_OPTIONS, products, type CartLine, type Product, type WishlistLine } from "./data";

export const SHOP_PAGE_SIZE = 9;
export type ShownProduct = Product & { isInWishlist: boolean; isInCart: boolean };
export type CartProduct = ShownProduct & ReturnType<typeof termsOf>;

const featured = (a: Product, b: Product) => b.id - a.id;
const ORDERS: Record<string, typeof featured> = {
  "price-asc": (a, b) => a.price - b.price,
  "price-desc": (a, b) => b.price - a.price,
};

const lineOf = <T extends WishlistLine>(lines: T[], productId: unknown) =>
  lines.find((line) => line.productId === Number(productId));

/** Random, but the same on every read, so that the total holds still during checkout. */
function termsOf({ productId, qty }: CartLine) {
  const { between } = seeded(productId);
  return {
    qty,
    shippingDate: daysAhead(between(1, 8)),
    offers: between(1, 4),
    discountPercentage: between(3, 20),
  };
}

export function shopCalls({ cart, wishlist }: { cart: CartLine[]; wishlist: WishlistLine[] }) {
  const shown = (product: Product): ShownProduct => ({
    ...product,
    isInWishlist: !!lineOf(wishlist, product.id),
    isInCart: !!lineOf(cart, product.id),
  });

  function lineCalls<T extends WishlistLine>(
    lines: T[],
    usual: Omit<T, keyof WishlistLine>,
    more?: (line: T) => object,
  ) {
    const described = (line: T) => ({
      ...shown(withId(products, line.productId)!),
      ...more?.(line),
    });
    return new Hono()
      .get("/", (c) => c.json({ products: lines.map(described) }))
      .post("/", async (c) => {
        const product = withId(products, (await c.req.json()).productId);
        if (!product) return missing(c);
        if (!lineOf(lines, product.id))
          lines.push({ id: nextId(lines), productId: product.id, ...usual } as T);
        return c.json({}, 201);
      })
      .delete("/:productId", (c) => {
        remove(lines, lineOf(lines, c.req.param("productId")));
        return c.json({});
      });
  }

  return new Hono()
    .basePath("/apps/ecommerce")
    .get("/products", (c) => {
      const { q, sortBy = "" } = c.req.query();
      const found = products
        .filter((product) => contains(q, product.name))
        .sort(ORDERS[sortBy] ?? featured);
      const page = pageOf(found, c, SHOP_PAGE_SIZE).map(shown);
      return c.json({
        products: page,
        total: found.length,
        userWishlist: wishlist,
        userCart: cart,
      });
    })
    .get("/products/:id", (c) => {
      const product = withId(products, c.req.param("id"));
      return product
        ? c.json({ product: { ...shown(product), colorOptions: COLOR_OPTIONS } })
        : missing(c);
    })
    .route("/wishlist", lineCalls(wishlist, {}))
    .route("/cart", lineCalls(cart, { qty: 1 }, termsOf));
}
