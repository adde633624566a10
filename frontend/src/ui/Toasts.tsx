import { CircleAlert, X } from "lucide-react";
import { IconButton } from "./IconButton";
import { dismiss, useToasts } from "./toast";

export function Toasts() {
  const { messages } = useToasts();
  return (
    <div className="toasts">
      {messages.map((message) => (
        <div key={message} className="toast" role="alert">
          <CircleAlert />
          <p>{message}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
