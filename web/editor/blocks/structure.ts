// The shape of a row, as the server has nested its blocks.
import type { Block, BlockKind } from "../game/api";
import type { Extent } from "../game/readings";
import { catalogue } from "../game/store";

export const kindOf = (block: Block | undefined): BlockKind | undefined =>
  catalogue.blocks.find((kind) => kind.form === block?.form);

/** A block that heads a line, and what follows it there. */
export interface Arm {
  head: number;
  body: Part[];
}

/** A block's index, or an `if`, a loop or a `switch` with all that is in it. */
export type Part = number | { arms: Arm[]; end?: number };

export function nest(blocks: Block[]): Part[] {
  const row: Part[] = [];
  const bodies = new Map<number | undefined, Part[]>([[undefined, row]]);
  const structures = new Map<number | undefined, Exclude<Part, number>>();
  const armAt = (head: number): Arm => {
    const body: Part[] = [];
    bodies.set(head, body);
    return { head, body };
  };
  for (const [index, block] of blocks.entries()) {
    const owner = structures.get(block.armOf ?? block.ends);
    if (owner && block.ends !== undefined) owner.end = index;
    else if (owner) owner.arms.push(armAt(index));
    else {
      if (kindOf(block)?.opens) structures.set(index, { arms: [armAt(index)] });
      bodies.get(block.inside)?.push(structures.get(index) ?? index);
    }
  }
  return row;
}

export const extentOf = (blocks: Block[], index: number): Extent =>
  blocks[index]?.extent ?? { first: index, count: 1 };

/** Where a new arm goes so that it takes no blocks from the arm that holds `index`, if one does. */
export function placeForArm(blocks: Block[], index: number, arm: BlockKind): number | undefined {
  const above = (at: number) => blocks[at]?.inside ?? blocks[at]?.armOf ?? blocks[at]?.ends;
  let opener: number | undefined = index;
  while (opener !== undefined && blocks[opener]?.form !== arm.armOf) opener = above(opener);
  if (opener === undefined) return undefined;
  const stop = blocks.findIndex(
    (block, at) =>
      block.ends === opener ||
      (block.armOf === opener && !arm.isLastArm && (at > index || kindOf(block)?.isLastArm)),
  );
  return stop < 0 ? blocks.length : stop;
}

export const textOf = (blocks: Block[], { first, count }: Extent) =>
  blocks
    .slice(first, first + count)
    .map(({ text }) => text)
    .join(" ");

/** The catalogue's sentence, as words and the numbers of slots. A slot that is left out takes its words with it. */
export function sentenceOf(
  kind: BlockKind,
  isFilled: (slot: number) => boolean,
): (string | number)[] {
  return kind.sentence
    .replace(/\(([^()]*\{(\d)\}[^()]*)\)/g, (_, words, slot) => (isFilled(slot - 1) ? words : ""))
    .split(/\{(\d)\}/)
    .map((piece, index) => (index % 2 ? Number(piece) - 1 : piece))
    .filter((piece) => piece !== "");
}
