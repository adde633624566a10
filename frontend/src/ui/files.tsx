import { fromEvent } from "file-selector";
import { type ComponentProps, type DragEvent, useRef, useState } from "react";

/** Props that make an element take dropped files. Folders are opened; hidden files are left out. */
export function useFileDrop(onFiles: (files: File[]) => void) {
  const [over, setOver] = useState(false);
  return {
    "data-drop": over,
    onDragOver: (event: DragEvent) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop: (event: DragEvent) => {
      event.preventDefault();
      event.stopPropagation();
      setOver(false);
      void fromEvent(event).then((items) => onFiles(visible(items.filter((item) => item instanceof File))));
    },
  };
}

function visible(files: File[]): File[] {
  return files.filter((file) => !file.name.startsWith("."));
}

interface Props extends ComponentProps<"button"> {
  accept?: string;
  folder?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ accept, folder = false, onFiles, ...props }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()} {...props} />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={accept}
        {...(folder ? { webkitdirectory: "" } : {})}
        onChange={({ currentTarget }) => {
          onFiles(visible([...(currentTarget.files ?? [])]));
          // So that picking the same file again counts as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
