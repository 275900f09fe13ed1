import { drawing } from "../invented/pictures";
import { seeded, slugOf } from "../invented/random";

export const COLOR_OPTIONS = ["primary", "success", "warning", "danger", "info"] as const;
export type WishlistLine = { id: number; productId: number };
export type CartLine = WishlistLine & { qty: number };

const BRANDS = ["Northmoor", "Tindra", "Oakline"];
const KINDS: [name: string, description: string, leastPrice: number, path: string][] = [
  ["Desk Lamp", "Warm light that dims with one touch.", 35, "M8 3h8l3 9H5zM12 12v8M8 21h8"],
  [
    "Backpack",
    "Rainproof, with a padded laptop sleeve.",
    60,
    "M5 21V10q0-4 7-4t7 4v11zM9 6V3h6v3M8 13h8v5H8z",
  ],
  [
    "Wall Clock",
    "Silent, and easy to read across a room.",
    25,
    "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3 2",
  ],
  [
    "Mug",
    "Stoneware that keeps tea warm for longer.",
    9,
    "M4 8h12v12H4zM16 10h4v6h-4M8 3v2M12 3v2",
  ],
  [
    "Headphones",
    "Thirty hours of quiet on one charge.",
    90,
    "M4 14v-2a8 8 0 0116 0v2M4 14h4v7H4zM16 14h4v7h-4z",
  ],
  ["Notebook", "Dotted pages that open flat.", 7, "M5 3h14v18H5zM8 3v18M11 8h5M11 11h5"],
  [
    "Umbrella",
    "Folds small and stands up to wind.",
    18,
    "M3 12a9 9 0 0118 0zM12 12v7a2 2 0 01-4 0",
  ],
  [
    "Camera",
    "Fits a pocket and focuses fast.",
    320,
    "M3 7h4l2-3h6l2 3h4v13H3zM8 13a4 4 0 108 0 4 4 0 10-8 0",
  ],
  ["Bottle", "Steel, and cold for a whole day.", 15, "M10 2h4v4l3 3v13H7V9l3-3zM7 12h10M7 18h10"],
];

const { between } = seeded(3);

export const products = BRANDS.flatMap((brand) => KINDS.map((kind) => ({ brand, kind }))).map(
  ({ brand, kind: [kind, description, leastPrice, path] }, index) => ({
    id: index + 1,
    name: `${brand} ${kind}`,
    slug: slugOf(`${brand} ${kind} ${index + 1}`),
    description,
    brand,
    price: between(leastPrice, leastPrice * 2) + 0.5,
    image: drawing(path, index),
    hasFreeShipping: leastPrice > 30,
    rating: between(2, 5),
  }),
);

export type Product = (typeof products)[number];

export const wishlist = (): WishlistLine[] =>
  [26, 23, 3].map((productId, index) => ({ id: index + 1, productId }));
export const cart = (): CartLine[] =>
  [1, 13].map((productId, index) => ({ id: index + 1, productId, qty: 1 }));
