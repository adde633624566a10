import type { components } from "./schema";

type Schemas = components["schemas"];

export type Character = Schemas["Character"];
export type Face = Schemas["Face"];
export type Job = Schemas["Job"];
export type Method = Schemas["Method"];
export type Project = Schemas["Project"];
export type Run = Schemas["Run"];
export type Score = Schemas["Score"];
export type TimelineSlot = Schemas["Slot"];
export type Video = Schemas["Video"];
