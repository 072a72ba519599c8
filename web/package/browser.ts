/** The package in a page or a worker. */

import { client } from "./browser-client.js";
import { commands } from "./commands.js";

export { TilehopError } from "./error.js";
export type * from "./types.js";
export const { solve, hint, review, check, scramble } = commands(client);
