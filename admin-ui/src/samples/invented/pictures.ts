import { seeded } from "./random";

const HUES = [158, 205, 28, 265, 345, 185, 95];
const hueOf = (seed: number) => HUES[seed % HUES.length]!;

function svg(width: number, height: number, shapes: string) {
  const source = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(source)}`;
}

export function initials(name: string) {
  const letters = (name.match(/(?<=^|\s)\p{L}/gu) ?? []).slice(0, 2).join("").toUpperCase();
  const hue = hueOf([...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0));
  return svg(
    40,
    40,
    `<rect width="40" height="40" fill="hsl(${hue} 50% 86%)"/>
    <text x="20" y="25" text-anchor="middle" font-family="sans-serif" font-size="15" font-weight="600"
    fill="hsl(${hue} 60% 24%)">${letters}</text>`,
  );
}

/** Hills under a sun. */
export function landscape(seed: number) {
  const { between } = seeded(seed);
  const hue = hueOf(seed);
  const hills = [68, 52, 36].map((lightness, depth) => {
    const y = () => between(65, 115) + depth * 28;
    const outline = `M0 ${y()}C70 ${y() - 30} 110 ${y()} 170 ${y()}S280 ${y() - 20} 320 ${y()}V180H0`;
    return `<path d="${outline}" fill="hsl(${hue} 38% ${lightness}%)"/>`;
  });
  const sun = `<circle cx="${between(50, 270)}" cy="${between(45, 65)}" r="22" fill="#fff" opacity=".8"/>`;
  return svg(
    320,
    180,
    `<rect width="320" height="180" fill="hsl(${hue} 50% 86%)"/>${sun}${hills.join("")}`,
  );
}

/** A line drawing, given as a path on a grid of 24 by 24. */
export function drawing(path: string, seed: number) {
  const hue = hueOf(seed);
  return svg(
    64,
    40,
    `<rect width="64" height="40" fill="hsl(${hue} 45% 90%)"/><circle cx="32" cy="20" r="16" fill="#fff" opacity=".6"/>
    <path d="${path}" transform="translate(20 8)" fill="none" stroke="hsl(${hue} 55% 30%)" stroke-width="1.1"
    stroke-linecap="round" stroke-linejoin="round"/>`,
  );
}
