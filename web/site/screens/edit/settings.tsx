/** The editor's fields: the board, the goal's order, and text. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import {
  BLANK,
  count,
  hasRows,
  type Kind,
  kindOf,
  KINDS,
  type Order,
  ORDERS,
  type Puzzle,
  sidesOf,
  WALL,
} from "../../puzzle.js";
import { useWords } from "../../words/language.js";
import { onBoard, withBoard, withKind, withOrder } from "./changes.js";

/** The sides of a rectangle, and the cells of a ring or line, that can be chosen. A pasted board may be larger. */
const MAX_SIDE = 50;
const MAX_REACH = 9;
const MAX_BLANKS = 99;

interface Props {
  puzzle: Puzzle;
  /** The name of the goal, if it has one. */
  order: Order | null;
  /** Makes the change once it is ready, or says why it cannot be made. */
  attempt: (change: Promise<Puzzle>) => void;
}

interface NumberProps {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

function NumberField({ label, value, least, most, onChange }: NumberProps): VNode {
  const values = Array.from({ length: most - least + 1 }, (_, at) => least + at);
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {(values.includes(value) ? values : [...values, value]).map((own) => (
          <option key={own} value={own}>
            {own}
          </option>
        ))}
      </select>
    </label>
  );
}

export function BoardFields({ puzzle, order, attempt }: Props): VNode {
  const [words, { board }] = [useWords().edit, puzzle];
  const blanks = count(puzzle.goal, BLANK);
  const mostBlanks = Math.min(MAX_BLANKS, puzzle.start.length - count(puzzle.start, WALL) - 1);

  function sizeFields(own: Exclude<typeof board, { graph: string }>): VNode[] {
    const [rows, columns] = sidesOf(own);
    const resize = (size: string): void => attempt(onBoard({ ...own, size }, order));
    const field = (
      label: string,
      value: number,
      least: number,
      most: number,
      onChange: NumberProps["onChange"],
    ): VNode => <NumberField key={label} {...{ label, value, least, most, onChange }} />;
    return hasRows(own.board)
      ? [
          field(words.rows, rows, 1, MAX_SIDE, (value) => resize(`${value}x${columns}`)),
          field(words.columns, columns, 1, MAX_SIDE, (value) => resize(`${rows}x${value}`)),
        ]
      : [
          field(words.cells, columns, 2, MAX_SIDE, (value) => resize(String(value))),
          field(words.reach, own.reach ?? 1, 1, MAX_REACH, (reach) =>
            attempt(withBoard(puzzle, { ...own, reach }, order)),
          ),
        ];
  }

  return (
    <div class="fields">
      <label>
        {words.board}
        <select
          value={kindOf(board)}
          onChange={(event) => attempt(withKind(puzzle, event.currentTarget.value as Kind, order))}
        >
          {[...KINDS, "graph" as const].map((kind) => (
            <option key={kind} value={kind}>
              {words.kinds[kind]}
            </option>
          ))}
        </select>
      </label>
      {!("graph" in board) && sizeFields(board)}
      {order !== null && (
        <NumberField
          label={words.blanks}
          value={blanks}
          least={1}
          most={mostBlanks}
          onChange={(value) => attempt(withOrder(puzzle, order, value))}
        />
      )}
    </div>
  );
}

export function OrderField({ puzzle, order, attempt }: Props): VNode {
  const [words, { board }] = [useWords().edit, puzzle];
  return (
    <div class="fields">
      <label>
        {words.order}
        <select
          value={order ?? ""}
          onChange={(event) => attempt(withOrder(puzzle, event.currentTarget.value as Order))}
        >
          {ORDERS.filter((own) => own !== "spiral" || hasRows(kindOf(board))).map((own) => (
            <option key={own} value={own}>
              {words.orders[own]}
            </option>
          ))}
          {order === null && <option value="">{words.ownOrder}</option>}
        </select>
      </label>
    </div>
  );
}

interface TextProps {
  label: string;
  button: string;
  placeholder?: string;
  initial?: string;
  /** Whether it has room for several lines. */
  isLong?: boolean;
  onSubmit: (text: string) => void;
}

/** A field with a button that submits it. */
export function TextField({ label, button, placeholder, initial = "", isLong, onSubmit }: TextProps): VNode {
  const [text, setText] = useState(initial);
  const field = {
    value: text,
    placeholder,
    required: true,
    spellcheck: false,
    autocapitalize: "off",
    onInput: (event: { currentTarget: { value: string } }) => setText(event.currentTarget.value),
  } as const;

  function submit(event: Event): void {
    event.preventDefault();
    onSubmit(text);
    if (!isLong) setText("");
  }

  return (
    <form class="entry" onSubmit={submit}>
      <label>
        {label}
        {isLong ? <textarea rows={2} {...field} /> : <input type="text" {...field} />}
      </label>
      <button>{button}</button>
    </form>
  );
}
