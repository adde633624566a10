import type { Character } from "../api/types";

const NAMES = "characters.json";
export const COVERAGE = "annotated.json";
const EXTRAS = [NAMES, "frames.json", COVERAGE];

type Member = Pick<Character, "id" | "name">;

export interface Table {
  /** The character's number in the folder. */
  id: number;
  file: File;
  /** From characters.json. */
  name?: string;
  /** Whose lane it replaces; null adds a character. */
  character: number | null;
}

export interface Plan {
  tables: Table[];
  /** Sent along for the server to read. */
  extras: File[];
}

async function readNames(file: File): Promise<Record<string, string | undefined>> {
  try {
    const entries = Object.entries(JSON.parse(await file.text()) as object);
    return Object.fromEntries(entries.filter(([, name]) => typeof name === "string"));
  } catch {
    throw new Error(`${file.name} is not valid JSON. Mend it, or import the tables without it.`);
  }
}

/** Proposes a character for each table: by name where the folder has names, else in the order of the video's cast. */
export async function planImport(files: File[], cast: Member[], everyone = cast): Promise<Plan> {
  const extras = files.filter(({ name }) => EXTRAS.includes(name));
  const names = extras.find(({ name }) => name === NAMES);
  const nameOf = names ? await readNames(names) : {};
  const found = files
    // Excel keeps a "~$" file beside a table that is open.
    .filter(({ name }) => /\.csv$/i.test(name) && !name.startsWith("~$"))
    .map((file) => {
      if (!/^\d+\.csv$/i.test(file.name))
        throw new Error(`${file.name} isn't named by a character's number, as in 0.csv.`);
      const id = parseInt(file.name);
      return { id, file, name: nameOf[id]?.trim() };
    })
    .sort((a, b) => a.id - b.id);

  const zip = files.find(({ name }) => /\.zip$/i.test(name));
  if (!found.length && zip) throw new Error(`${zip.name} is zipped. Unzip it, and import the folder.`);
  if (!found.length)
    throw new Error("No slot tables there. A time_slot folder holds 0.csv, 1.csv and so on.");
  const twice = found.find(({ id }, index) => id === found[index + 1]?.id);
  if (twice)
    throw new Error(`There is more than one ${twice.file.name}. Choose the folder of this video alone.`);

  const tables = found.map((table) => {
    // As on the server, names that differ only in letter case are the same name.
    const wanted = table.name?.toLowerCase();
    const match = wanted ? everyone.find(({ name }) => name.toLowerCase() === wanted) : cast[table.id];
    return { ...table, character: match?.id ?? null };
  });
  return { tables, extras };
}
