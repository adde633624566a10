import "./report.css";
import type { ReactNode } from "react";

/** A page of figures or rows, under a title and its tools. */
export function Report(props: {
  title: string;
  about: string;
  tools?: ReactNode;
  stale?: boolean;
  children: ReactNode;
}) {
  return (
    <main className="library report" aria-busy={props.stale}>
      <header>
        <div>
          <h1>{props.title}</h1>
          <p className="muted">{props.about}</p>
        </div>
        <div className="report-tools">{props.tools}</div>
      </header>
      {props.children}
    </main>
  );
}

/** A table that scrolls sideways, by keyboard too. */
export function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="report-table" role="region" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}
