import { Download } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"a"> {
  timeline: number;
  disabled?: boolean;
}

export function DownloadLink({ timeline, disabled = false, children, ...props }: Props) {
  return (
    <a
      role="link"
      href={disabled ? undefined : `/api/timelines/${timeline}/export/`}
      aria-disabled={disabled}
      download
      title="Download as CFIV"
      {...props}
    >
      <Download /> {children}
    </a>
  );
}
