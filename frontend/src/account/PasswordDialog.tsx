import { api } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { PasswordField } from "./Door";

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const change = (field: (name: string) => string) =>
    api.POST("/api/session/password/", { body: { current: field("current"), password: field("password") } });
  return (
    <Dialog
      title="Change your password"
      description="This signs you out in every other browser."
      onClose={onClose}
    >
      <Form submit="Change it" onSubmit={change} onDone={onClose} onCancel={onClose}>
        <PasswordField label="Current password" name="current" fresh={false} />
        <PasswordField label="New password" fresh />
      </Form>
    </Dialog>
  );
}
