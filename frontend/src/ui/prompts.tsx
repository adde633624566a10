import { Dialog } from "./Dialog";
import { Form } from "./Form";

interface NameProps {
  title: string;
  submit: string;
  name?: string;
  onSubmit: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function NamePrompt({ title, submit, name, onSubmit, onClose }: NameProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form submit={submit} onSubmit={(field) => onSubmit(field("name"))} onDone={onClose} onCancel={onClose}>
        <label className="field">
          Name
          <input name="name" defaultValue={name} required autoComplete="off" />
        </label>
      </Form>
    </Dialog>
  );
}

interface ConfirmProps {
  title: string;
  description: string;
  submit: string;
  danger?: boolean;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

export function Confirm({ title, description, submit, danger, onConfirm, onClose }: ConfirmProps) {
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <Form submit={submit} danger={danger} onSubmit={onConfirm} onDone={onClose} onCancel={onClose} />
    </Dialog>
  );
}

interface DeleteProps {
  name: string;
  /** What else goes with it. */
  loses: string;
  toBin?: boolean;
  onDelete: () => Promise<unknown>;
  onClose: () => void;
}

export function DeletePrompt({ name, loses, toBin = false, onDelete, onClose }: DeleteProps) {
  const after = toBin ? "All of it can be restored from the bin." : "This can't be undone.";
  return (
    <Confirm
      title={`Delete “${name}”?`}
      description={`${loses} ${after}`}
      submit="Delete"
      danger
      onConfirm={onDelete}
      onClose={onClose}
    />
  );
}
