import { Check, Copy } from "lucide-react";
import { useState } from "react";

/** A secret that is shown once, to be handed over. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(value);
    setCopied(true);
  };
  return (
    <div className="copy-field">
      <input aria-label={label} readOnly autoFocus value={value} onFocus={({ target }) => target.select()} />
      {/* Over plain HTTP a page has no clipboard, and the keyboard copies the selection. */}
      {isSecureContext && (
        <button className="button primary" onClick={() => void copy()}>
          {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
