import { useSyncExternalStore } from "react";
import { t } from "../i18n/catalogue";
import { currentToasts, dismissToast, watchToasts, type Toast } from "./toastStore";

/** Those that go by themselves may cover the header for a moment. Those that stay must not. */
export function Toasts() {
  const toasts = useSyncExternalStore(watchToasts, currentToasts);
  return (
    <>
      <div className="toasts">{toasts.filter((toast) => toast.closeAfterMs).map(card)}</div>
      <div className="toasts lasting">
        {toasts.filter((toast) => !toast.closeAfterMs).map(card)}
      </div>
    </>
  );
}

function card(toast: Toast) {
  return (
    <div key={toast.id} role="alert" className={`toast ${toast.kind}`}>
      <div>
        {toast.title && <strong>{toast.title}</strong>}
        {toast.text}
      </div>
      <button aria-label={t("common.close")} onClick={() => dismissToast(toast.id)}>
        ×
      </button>
    </div>
  );
}
