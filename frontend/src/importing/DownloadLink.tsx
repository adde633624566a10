import { Download } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  timeline: number;
  className: string;
  disabled?: boolean;
  children: ReactNode;
}

export function DownloadLink({ timeline, className, disabled = false, children }: Props) {
  return (
    <a
      className={className}
      role="link"
      href={disabled ? undefined : `/api/timelines/${timeline}/export/`}
      aria-disabled={disabled}
      download
      title="Download as CFIV"
    >
      <Download /> {children}
    </a>
  );
}
