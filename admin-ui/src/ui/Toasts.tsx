import { useSyncExternalStore } from "react";
import { t } from "../i18n/catalogue";
import { common } from "../i18n/common";
import { currentToasts, dismissToast, watchToasts } from "./toastStore";

export function Toasts() {
  const toasts = useSyncExternalStore(watchToasts, currentToasts);
  return (
    <div className="toasts">
      {toasts.map((toast) => (
        <div key={toast.id} role="alert" className={`toast ${toast.kind}`}>
          <div>
            {toast.title && <strong>{toast.title}</strong>}
            {toast.text}
          </div>
          <button aria-label={t(common.close)} onClick={() => dismissToast(toast.id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
