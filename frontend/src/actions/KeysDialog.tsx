import "./keys.css";
import { Dialog } from "../ui/Dialog";
import { useWorkspace } from "../workspace/workspace";
import { describeKey, keysOf } from "./action";
import { ACTIONS } from "./table";

const MOST_KEYS = 3;

export function KeysDialog({ onClose }: { onClose: () => void }) {
  const workspace = useWorkspace();
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Scroll over the ruler or with Ctrl to zoom, and sideways or with Shift to pan. Shift-click or Shift-drag selects several slots. Alt-drag doesn't snap."
      wide
      onClose={onClose}
    >
      <div className="keys">
        {Object.entries(ACTIONS).map(([topic, actions]) => (
          <section key={topic}>
            <h3>{topic}</h3>
            <dl>
              {actions.map((action) => {
                const keys = keysOf(action, workspace);
                return (
                  <div key={action.label}>
                    <dt>{action.label}</dt>
                    <dd>
                      {keys.slice(0, MOST_KEYS).map((key) => (
                        <kbd key={key}>{describeKey(key)}</kbd>
                      ))}
                      {!keys.length && <span className="muted">their key</span>}
                      {keys.length > MOST_KEYS && " …"}
                    </dd>
                  </div>
                );
              })}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
