import { createContext } from "react";

/** True where staff look at a student's page, and can do nothing in the student's name. */
export const IsPreview = createContext(false);
