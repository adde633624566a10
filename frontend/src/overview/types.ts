import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type CastMember = Schemas["CastMember"];
export type CharacterTime = Schemas["CharacterTime"];
export type Kind = Schemas["BasisKind"];
export type LeftOut = Schemas["LeftOut"];
export type MethodComparison = Schemas["MethodComparison"];
export type RunsStarted = Schemas["RunsStarted"];
export type ScreenTime = Schemas["ScreenTime"];
export type Scoped = Pick<ScreenTime, "statement" | "videos" | "left_out">;
export type SearchResult = Schemas["SearchResult"];
export type SearchResults = Schemas["SearchResults"];
export type Together = Schemas["Together"];
export type VideoProgress = Schemas["VideoProgress"];

export type Measure = "iou" | "precision" | "recall";

export type Scope = { video?: number; rests_on?: Kind };
export type Question = Scope & { present: number[]; absent: number[]; shortest: number };
