export interface Toast {
  /** A toast replaces an earlier one with the same id. */
  id: string;
  kind: "success" | "notice" | "failure";
  title?: string;
  text: string;
  /** Without it, the toast stays until it is dismissed. */
  closeAfterMs?: number;
}

let toasts: Toast[] = [];
const listeners = new Set<() => void>();

function set(next: Toast[]) {
  toasts = next;
  listeners.forEach((listener) => listener());
}

export const currentToasts = () => toasts;
export const dismissToast = (id: string) => set(toasts.filter((toast) => toast.id !== id));

export function watchToasts(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function showToast(toast: Toast) {
  set([toast, ...toasts.filter((other) => other.id !== toast.id)]);
  if (toast.closeAfterMs)
    setTimeout(() => set(toasts.filter((other) => other !== toast)), toast.closeAfterMs);
}

export const showSuccess = (text: string) =>
  showToast({ id: text, kind: "success", text, closeAfterMs: 4000 });
export const showFailure = (text: string) =>
  showToast({ id: text, kind: "failure", text, closeAfterMs: 10_000 });
