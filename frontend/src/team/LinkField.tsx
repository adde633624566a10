import { Check, Copy } from "lucide-react";
import { useState } from "react";

const ON_THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

/** A link that is shown once, to be handed over. */
export function LinkField({ link }: { link: string }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  return (
    <>
      <div className="link-field">
        <input aria-label="Link" readOnly autoFocus value={link} onFocus={({ target }) => target.select()} />
        {/* Over plain HTTP a page has no clipboard, and the keyboard copies the selection. */}
        {isSecureContext && (
          <button className="button primary" onClick={() => void copy()}>
            {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      {ON_THIS_COMPUTER.includes(location.hostname) && (
        <p className="note">
          This address works only on this computer. For someone elsewhere, put the address at which they reach
          the server in place of <b>{location.origin}</b>.
        </p>
      )}
    </>
  );
}
