import type { FileWithPath } from "file-selector";
import { create } from "zustand";
import { reload } from "../api/cache";
import { api, body, multipart } from "../api/client";
import { useCastState } from "./state";
import type { Schemas } from "./types";

interface PictureImport {
  open: boolean;
  sending?: boolean;
  result?: Schemas["ImportedPictures"];
  error?: string;
}

export const usePictureImport = create<PictureImport>(() => ({ open: false }));
const show = (state: PictureImport) => usePictureImport.setState(state, true);

const isZip = ({ name }: File) => /\.zip$/i.test(name);

export function isPictureOrZip(file: File): boolean {
  return isZip(file) || file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);
}

export function pathOf(file: File & Partial<FileWithPath>): string {
  return (file.webkitRelativePath || file.relativePath || file.name).replace(/^\.?\//, "");
}

/** Whether the files say whose they are. Dropped on one character, they must name several to overrule that. */
export function namesCharacters(files: File[], onCharacter: boolean): boolean {
  const paths = files.filter(isPictureOrZip).map(pathOf);
  const folders = new Set(paths.map((path) => path.replace(/[^/]*$/, "")));
  const numbers = new Set(paths.map((path) => /(?:^|\/)(\d{1,4})_[^/]*$/.exec(path)?.[1]));
  const cfiv = numbers.has("0") && numbers.has("1") && !numbers.has(undefined);
  if (files.some(isZip) || folders.size > 1) return true;
  const inFolder = folders.size > 0 && !folders.has("");
  return onCharacter ? inFolder && cfiv : inFolder || cfiv;
}

export function importPictures(project: number, video: number | undefined, files: File[]): void {
  const wanted = files.filter((file) => isPictureOrZip(file) || /^characters\.json$/i.test(file.name));
  if (!wanted.length) {
    show({ open: true, error: "There are no pictures or zips among those files." });
    return;
  }
  const fields: [string, string | File][] = wanted.map((file) => ["files", file]);
  fields.push(["project", String(project)], ["paths", JSON.stringify(wanted.map(pathOf))]);
  if (video) fields.push(["video", String(video)]);
  show({ open: true, sending: true });
  body(api.POST("/api/characters/import/", multipart(fields)))
    .then((result) => show({ open: true, result }))
    .catch((error: unknown) => show({ open: true, error: (error as Error).message }))
    .finally(() => void reload("cast"));
}

export const openPictureImport = () => show({ open: true });

/** Only now is the user asked about pictures with no face or several, so that one dialog shows at a time. */
export function closePictureImport(): void {
  const faces = usePictureImport.getState().result?.characters.flatMap((each) => each.faces) ?? [];
  useCastState.setState(({ added }) => ({ added: [...added, ...faces] }));
  show({ open: false });
}
