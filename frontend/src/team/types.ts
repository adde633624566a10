import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type Agreement = Schemas["Agreement"];
export type Assignment = Schemas["Assignment"];
export type Comment = Schemas["Comment"];
export type Member = Schemas["Member"];
export type Move = Schemas["Move"];
export type Role = Schemas["Role"];
export type Standing = Schemas["Standing"];
export type Status = Schemas["TimelineStatus"];
