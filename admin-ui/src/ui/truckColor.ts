/** For work that no truck has. */
export const NO_TRUCK_COLOR = "#6b7570";

// Each bears white text, and neighbours differ most.
const COLORS = [
  "#1d63b8",
  "#c2570c",
  "#12704e",
  "#9333a8",
  "#be1f4d",
  "#0b7d8f",
  "#8a6d00",
  "#4f46c8",
  "#54800a",
  "#8b4a2f",
  "#c42a96",
  "#35506e",
];
// Turning by it again and again keeps hues furthest apart.
const GOLDEN_ANGLE = 137.508;

/**
 * A truck's colour depends on its id alone, so it is the same on every day and screen.
 * A driver who has no vehicle gets a duller one of their own.
 */
export function truckColor(vehicleId?: number | null, driverId?: number | null) {
  if (vehicleId) return COLORS[vehicleId - 1] ?? turned(vehicleId, 0.15);
  return driverId ? turned(driverId, 0.1) : NO_TRUCK_COLOR;
}

function turned(id: number, chroma: number) {
  const lightness = [0.42, 0.47, 0.52][id % 3];
  return `oklch(${lightness} ${chroma} ${Math.round(id * GOLDEN_ANGLE) % 360})`;
}
