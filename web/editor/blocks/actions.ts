// What can be done to the blocks of a script, by key, by button or by dragging.
import type { Block, BlockKind, Edit, Row } from "../game/api";
import type { Extent } from "../game/readings";
import { type BlockAt, selectedBlock } from "../game/route";
import { beside } from "../game/spot";
import { edit, fileAt } from "../game/store";
import { afterSaves } from "../game/turns";
import { NEW_IMPORT, newBlocks } from "./slots";
import { extentOf, kindOf, placeForArm, textOf } from "./structure";

export const rowsOf = (file: string): Row[] => fileAt(file)?.rows ?? [];
const blocksOf = (file: string, row: number) => rowsOf(file)[row]?.blocks ?? [];
const isImport = (block: Block | undefined) => kindOf(block)?.colour === "yellow";

/** Blocks on their way to a row. */
interface Piece {
  text: string;
  isImport: boolean;
}

const pieceAt = (blocks: Block[], index: number): Piece => ({
  text: textOf(blocks, extentOf(blocks, index)),
  isImport: isImport(blocks[index]),
});

/** Where the focus goes once the selection has been drawn. */
export let wantedFocus: "block" | "details" | undefined;

export function select(at: BlockAt | undefined, focus?: typeof wantedFocus): void {
  wantedFocus = focus;
  selectedBlock.value = at && { ...at };
}

async function change(label: string, at: BlockAt, focus: typeof wantedFocus, ...edits: Edit[]) {
  const before = selectedBlock.peek();
  // The designer may have gone on to another block meanwhile.
  if ((await edit(label, ...edits)) && selectedBlock.peek() === before) select(at, focus);
}

/** An import stands alone on its row, so beside one a new row is made. */
function insert(
  file: string,
  at: BlockAt,
  piece: Piece,
  focus: typeof wantedFocus,
  ...more: Edit[]
) {
  const blocks = blocksOf(file, at.row);
  const { text } = piece;
  if (blocks.length > 0 && !piece.isImport && !isImport(blocks[0])) {
    const block = Math.min(at.block, blocks.length);
    return change(
      "Add a block",
      { row: at.row, block },
      focus,
      { change: "insertBlocks", file, row: at.row, block, text },
      ...more,
    );
  }
  const row = Math.min(at.row + 1, rowsOf(file).length);
  return change(
    "Add a row",
    { row, block: 0 },
    focus,
    { change: "insertRow", file, row, text },
    ...more,
  );
}

/** Properties and conditions join those at the start of the row; the rest follow the selection. */
function placeFor(file: string, kind: BlockKind): BlockAt {
  const at = selectedBlock.value ?? { row: rowsOf(file).length, block: 0 };
  const blocks = blocksOf(file, at.row);
  const firstAction = blocks.findIndex((block) => !/green|blue/.test(kindOf(block)?.colour ?? ""));
  const lead = firstAction < 0 ? blocks.length : firstAction;
  const arm = kind.armOf ? placeForArm(blocks, at.block, kind) : undefined;
  return {
    row: at.row,
    block: /green|blue/.test(kind.colour) ? lead : (arm ?? Math.max(lead, at.block + 1)),
  };
}

export function addBlock(file: string, kind: BlockKind, dropped?: BlockAt) {
  const piece = { text: newBlocks(kind, file), isImport: kind.colour === "yellow" };
  const creates: Edit[] = piece.isImport
    ? [{ change: "create", file: beside(file, NEW_IMPORT) }]
    : [];
  const at = dropped ?? placeFor(file, kind);
  return insert(file, at, piece, kind.slots.length > 0 ? "details" : "block", ...creates);
}

/** A row's comment goes with its last block, or it would become that of the row below. */
function removal(file: string, row: number, { first, count }: Extent): Edit[] {
  const blocks: Edit = { change: "removeBlocks", file, row, block: first, count };
  const isWhole = count === blocksOf(file, row).length;
  return isWhole ? [{ change: "setNote", file, row, text: "" }, blocks] : [blocks];
}

export function removeBlock(file: string, { row, block }: BlockAt) {
  const extent = extentOf(blocksOf(file, row), block);
  const next = { row, block: Math.max(extent.first - 1, 0) };
  return change(
    `Delete ${blocksOf(file, row)[block]?.text}`,
    next,
    "block",
    ...removal(file, row, extent),
  );
}

let copied: Piece | undefined;

export function copyBlock(file: string, { row, block }: BlockAt): void {
  copied = pieceAt(blocksOf(file, row), block);
}

export function pasteBlock(file: string, { row, block }: BlockAt) {
  return copied && insert(file, { row, block: block + 1 }, copied, "block");
}

export function duplicateBlock(file: string, { row, block }: BlockAt) {
  const extent = extentOf(blocksOf(file, row), block);
  return insert(
    file,
    { row, block: extent.first + extent.count },
    pieceAt(blocksOf(file, row), block),
    "block",
  );
}

/** `to` is the block that it will stand before, as the rows are now. */
export function moveBlock(file: string, from: BlockAt, to: BlockAt) {
  const blocks = blocksOf(file, from.row);
  const { first, count } = extentOf(blocks, from.block);
  const text = textOf(blocks, { first, count });
  const isSameRow = from.row === to.row;
  if (isImport(blocks[from.block])) return moveRow(file, from.row, to.row);
  if (
    (isSameRow && to.block >= first && to.block <= first + count) ||
    isImport(blocksOf(file, to.row)[0])
  )
    return;
  const isEarlier = isSameRow && to.block < first;
  const landed = {
    row: to.row - Number(count === blocks.length && from.row < to.row),
    block:
      Math.min(to.block, blocksOf(file, to.row).length) - (isSameRow && !isEarlier ? count : 0),
  };
  return change(
    "Move a block",
    landed,
    "block",
    to.row < rowsOf(file).length
      ? { change: "insertBlocks", file, ...to, text }
      : { change: "insertRow", file, row: to.row, text },
    { change: "removeBlocks", file, row: from.row, block: first + (isEarlier ? count : 0), count },
  );
}

export function shiftBlock(file: string, at: BlockAt, step: -1 | 1) {
  const blocks = blocksOf(file, at.row);
  const { first, count } = extentOf(blocks, at.block);
  const block = step < 0 ? first - 1 : first + count + 1;
  return block >= 0 && block <= blocks.length && moveBlock(file, at, { row: at.row, block });
}

export function moveRow(file: string, row: number, wanted: number) {
  const to = Math.max(0, Math.min(wanted, rowsOf(file).length - 1));
  return (
    to !== row &&
    change("Move a row", { row: to, block: 0 }, "block", { change: "moveRow", file, row, to })
  );
}

/** The copy goes without its name, which two triggers can't share. */
export function duplicateRow(file: string, row: number) {
  const blocks = blocksOf(file, row);
  const block = blocks.length > 1 ? blocks.findIndex(({ form }) => form === "name NAME") : -1;
  const unname: Edit[] =
    block < 0 ? [] : [{ change: "removeBlocks", file, row: row + 1, block, count: 1 }];
  return change(
    "Copy a row",
    { row: row + 1, block: 0 },
    "block",
    { change: "copyRow", file, row },
    ...unname,
  );
}

export function removeRow(file: string, row: number) {
  const whole = { first: 0, count: blocksOf(file, row).length };
  return change(
    `Delete the row that starts ${blocksOf(file, row)[0]?.text}`,
    { row, block: 0 },
    "block",
    ...removal(file, row, whole),
  );
}

// ---- Dragging ----

export type Cargo = { kind: BlockKind } | { block: BlockAt } | { row: number };
let cargo: Cargo | undefined;

export const dragging = (next: Cargo) => ({
  draggable: true,
  onDragStart(event: DragEvent) {
    cargo = next;
    event.stopPropagation();
    event.dataTransfer?.setData("application/x-questsmith", "blocks");
  },
  onDragEnd() {
    cargo = undefined;
  },
});

/** Takes a drop before that block or, on the element's right half, after it. */
export function dropping(file: string, { row, block }: BlockAt, hasHalves: boolean) {
  const sideOf = (event: DragEvent) => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return hasHalves && event.clientX > left + width / 2 ? "after" : "before";
  };
  const unmark = (event: DragEvent) =>
    (event.currentTarget as HTMLElement).removeAttribute("data-drop");
  return {
    onDragOver(event: DragEvent) {
      if (!cargo) return;
      event.preventDefault();
      event.stopPropagation();
      (event.currentTarget as HTMLElement).dataset.drop = sideOf(event);
    },
    onDragLeave: unmark,
    onDrop(event: DragEvent) {
      const at = { row, block: block + Number(sideOf(event) === "after") };
      event.preventDefault();
      event.stopPropagation();
      unmark(event);
      const dropped = cargo;
      afterSaves(() => {
        if (dropped && "kind" in dropped) addBlock(file, dropped.kind, at);
        else if (dropped && "block" in dropped) moveBlock(file, dropped.block, at);
        else if (dropped) moveRow(file, dropped.row, row);
      });
    },
  };
}
