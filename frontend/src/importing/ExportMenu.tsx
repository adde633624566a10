import "./importing.css";
import * as Radix from "@radix-ui/react-dropdown-menu";
import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Download } from "lucide-react";
import { type ComponentProps, Fragment, type ReactNode } from "react";
import { useStore } from "zustand";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu";
import { useWorkspace } from "../workspace/workspace";
import { type Format, formatsQuery } from "./api";

interface Props extends ComponentProps<"button"> {
  timeline: number;
  /** The run that made the timeline, if it has boxes. */
  run?: number;
  /** Says how much of the timeline a download holds. */
  note?: string;
}

export function ExportMenu({ timeline, run, note, children, ...props }: Props) {
  const formats = useQuery(formatsQuery).data ?? [];
  const trigger = (
    <button {...props}>
      <Download /> {children}
    </button>
  );
  return (
    <Menu trigger={trigger} keepsKeys>
      {note && <Radix.Label className="export-note">{note}</Radix.Label>}
      {formats.map((format, index) => (
        <Fragment key={format.name}>
          {formats[index - 1]?.reads && !format.reads && <MenuSeparator />}
          <FormatItem format={format} timeline={timeline} run={run} />
        </Fragment>
      ))}
    </Menu>
  );
}

function FormatItem({ format, timeline, run }: { format: Format; timeline: number; run?: number }) {
  const { cast, editor } = useWorkspace();
  const hasCuts = useStore(
    editor.store,
    ({ saved }) => Boolean(saved?.cutsVersion) && saved?.cutsUntil === null,
  );
  const address = format.needs_boxes
    ? `/api/runs/${run}/mot/`
    : `/api/timelines/${timeline}/export/?to=${format.name}`;
  const lacks =
    (format.needs_boxes && run === undefined && "Only a run has boxes") ||
    (format.needs_cuts && !hasCuts && "The cuts have not been found yet");
  const label = (
    <>
      {format.title} <small>{lacks || format.about}</small>
    </>
  );

  if (lacks)
    return (
      <MenuItem className="export-format" disabled>
        {label}
      </MenuItem>
    );
  if (!format.is_cut) return <DownloadItem address={address}>{label}</DownloadItem>;
  return (
    <Radix.Sub>
      <Radix.SubTrigger className="export-format">
        {label} <ChevronRight />
      </Radix.SubTrigger>
      <Radix.Portal>
        <Radix.SubContent className="menu export-cast" collisionPadding={8}>
          {cast.map(({ id, name }) => (
            <DownloadItem key={id} address={`${address}&character=${id}`}>
              {name}
            </DownloadItem>
          ))}
          <MenuSeparator />
          <DownloadItem address={address}>Everyone</DownloadItem>
        </Radix.SubContent>
      </Radix.Portal>
    </Radix.Sub>
  );
}

function DownloadItem({ address, children }: { address: string; children: ReactNode }) {
  return (
    <MenuItem className="export-format" asChild>
      <a href={address} download>
        {children}
      </a>
    </MenuItem>
  );
}
