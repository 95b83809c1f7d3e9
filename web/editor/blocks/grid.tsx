// A script's rows, and the keys that work on them. Only the rows near the screen are drawn.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Row } from "../game/api";
import { type BlockAt, blockAt, selectedBlock } from "../game/route";
import { problems } from "../game/store";
import { afterSaves } from "../game/turns";
import { Icon } from "../ui/icons";
import { letterOf } from "../ui/input";
import * as actions from "./actions";
import { focusPalette } from "./palette";
import { type PlacedProblem, RowView } from "./row";

const ROWS_A_PAGE = 20;
const GUESSED_ROW_HEIGHT = 64;

function Page({
  isNeeded,
  count,
  children,
}: {
  isNeeded: boolean;
  count: number;
  children(): ComponentChildren;
}) {
  const list = useRef<HTMLUListElement>(null);
  const [isNear, setNear] = useState(false);
  const height = useRef(count * GUESSED_ROW_HEIGHT);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        height.current = list.current?.offsetHeight ?? height.current;
        setNear(entries.at(-1)?.isIntersecting ?? false);
      },
      { root: list.current?.closest(".grid"), rootMargin: "400px" },
    );
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);
  const isShown = isNeeded || isNear;
  return (
    <ul ref={list} style={{ height: isShown ? "auto" : `${height.current}px` }}>
      {isShown && children()}
    </ul>
  );
}

function neighbour(rows: Row[], { row, block }: BlockAt, key: string): BlockAt | undefined {
  const last = (at: number) => Math.max((rows[at]?.blocks.length ?? 0) - 1, 0);
  const inRow = (at: number) => ({ row: Math.max(0, Math.min(at, rows.length)), block: 0 });
  return {
    ArrowLeft: { row, block: Math.max(block - 1, 0) },
    ArrowRight: { row, block: Math.min(block + 1, last(row)) },
    Home: { row, block: 0 },
    End: { row, block: last(row) },
    ArrowUp: inRow(row - 1),
    ArrowDown: inRow(row + 1),
    PageUp: inRow(row - 10),
    PageDown: inRow(row + 10),
  }[key];
}

function commandFor(file: string, at: BlockAt, event: KeyboardEvent): (() => unknown) | undefined {
  const copy = () => actions.copyBlock(file, at);
  const remove = () =>
    event.shiftKey ? actions.removeRow(file, at.row) : actions.removeBlock(file, at);
  const add = () => {
    actions.select(at);
    focusPalette();
  };
  const key = event.key.length === 1 ? letterOf(event) : event.key;
  const isCapital = event.shiftKey && /^[a-z]$/.test(key); // such chords are the browser's
  const chord = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${isCapital ? key.toUpperCase() : key}`;
  return {
    Delete: remove,
    Backspace: remove,
    Escape: () => actions.select(undefined),
    "+": add,
    "/": add,
    "Alt+ArrowLeft": () => actions.shiftBlock(file, at, -1),
    "Alt+ArrowRight": () => actions.shiftBlock(file, at, 1),
    "Alt+ArrowUp": () => actions.moveRow(file, at.row, at.row - 1),
    "Alt+ArrowDown": () => actions.moveRow(file, at.row, at.row + 1),
    "Ctrl+c": copy,
    "Ctrl+x": () => [copy(), remove()],
    "Ctrl+v": () => actions.pasteBlock(file, at),
    "Ctrl+d": () => actions.duplicateBlock(file, at),
  }[chord];
}

function commandAtFocus(file: string, event: KeyboardEvent): (() => unknown) | undefined {
  const { row, block } = (document.activeElement as HTMLElement).dataset;
  if (row === undefined) return undefined;
  const at = { row: Number(row), block: Number(block) };
  const next = neighbour(actions.rowsOf(file), at, event.key);
  return commandFor(file, at, event) ?? (next && (() => actions.select(next, "block")));
}

export function Grid({ file, rows }: { file: string; rows: Row[] }) {
  const selected = selectedBlock.value;
  const fresh = useRef<HTMLButtonElement>(null);
  const isFresh = selected !== undefined && selected.row >= rows.length;
  const entry = selected && !isFresh ? selected.row : 0;
  const placed = problems.value
    .filter((problem) => problem.file === file)
    .slice(0, 500)
    .map((problem) => ({ ...problem, ...blockAt(problem) }) as PlacedProblem);

  useLayoutEffect(() => {
    if (isFresh && actions.wantedFocus === "block") fresh.current?.focus();
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (!commandAtFocus(file, event)) return;
    event.preventDefault();
    afterSaves(() => commandAtFocus(file, event)?.());
  };

  const pages = Array.from(
    { length: Math.ceil(rows.length / ROWS_A_PAGE) },
    (_, page) => page * ROWS_A_PAGE,
  );
  return (
    <section class="grid" aria-label={`Triggers in ${file}`} onKeyDown={onKeyDown}>
      {pages.map((first) => {
        const own = rows.slice(first, first + ROWS_A_PAGE);
        return (
          <Page
            key={first}
            count={own.length}
            isNeeded={entry >= first && entry < first + ROWS_A_PAGE}
          >
            {() =>
              own.map((row, offset) => {
                const index = first + offset;
                return (
                  <RowView
                    key={index}
                    {...{ file, index, row }}
                    selected={selected?.row === index ? selected : undefined}
                    isEntry={index === entry}
                    problems={placed.filter((problem) => problem.row === index)}
                  />
                );
              })
            }
          </Page>
        );
      })}
      <button
        ref={fresh}
        type="button"
        class={`new-row ${isFresh ? "selected" : ""}`}
        data-row={rows.length}
        data-block={0}
        onClick={() => {
          actions.select({ row: rows.length, block: 0 });
          focusPalette();
        }}
        {...actions.dropping(file, { row: rows.length, block: 0 }, false)}
      >
        <Icon name="add" />
        <strong>New trigger</strong>
        <span>
          {isFresh
            ? "Now pick a blue block: it says when the trigger runs."
            : "or drag a block here"}
        </span>
      </button>
    </section>
  );
}
