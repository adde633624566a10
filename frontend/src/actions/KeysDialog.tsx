import "./keys.css";
import { Dialog } from "../ui/Dialog";
import { describeKey } from "./action";
import { ACTIONS } from "./table";

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="On the timeline, scroll over the ruler or with Ctrl to zoom, and sideways or with Shift to pan."
      wide
      onClose={onClose}
    >
      <div className="keys">
        {Object.entries(ACTIONS).map(([topic, actions]) => (
          <section key={topic}>
            <h3>{topic}</h3>
            <dl>
              {actions.map(({ label, keys }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {(keys.length > 2 ? [`${keys[0] ?? ""} to ${keys.at(-1) ?? ""}`] : keys).map((key) => (
                      <kbd key={key}>{describeKey(key)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
