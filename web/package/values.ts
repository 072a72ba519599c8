/** The values that stand for positions and moves. */

/** What stands on a cell. `0`, `"."` and `null` are blanks, `"@"` is a wall, and in a goal `"?"` is a wildcard. */
export type Cell = number | string | null;

/** Text in any notation, such as `"1 2 3/4 5 6/7 8 0"`, or a list of cells, or a list of rows. */
export type Position = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** A token's step from a cell into a blank. Cells are numbered from 0, row by row. */
export type Move = [from: number, to: number];

/** Letters (`"RDL"`), the tokens to push (`[8, 5, 4]`), or steps as results have them. */
export type Moves = string | readonly (number | string)[] | readonly Readonly<Move>[];
