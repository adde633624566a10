import type { components } from "../api/schema";

export type Schemas = components["schemas"];
export type Group = Schemas["FaceGroup"];
export type Appearance = Schemas["Appearance"];
