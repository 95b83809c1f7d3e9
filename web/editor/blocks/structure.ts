// How a row's blocks nest.
import type { Block, BlockKind } from "../game/api";
import { catalogue } from "../game/store";

export const kindOf = (block: Block): BlockKind | undefined =>
  catalogue.blocks.find((kind) => kind.form === block.form);

const wordOf = (block: Block | undefined) => block?.form?.split(" ")[0] ?? "";
export const opens = (form: string | null) => /^(if|while|each|switch) /.test(form ?? "");
export const startsArm = (form: string) => /^(else|case|default)\b/.test(form);
const isArm = (block: Block | undefined) => startsArm(wordOf(block));

/** A block that heads a line, and what follows it there. */
export interface Arm {
  head: number;
  body: Part[];
}

/** A block's index, or an `if`, a loop or a `switch` with all that is in it. */
export type Part = number | { arms: Arm[]; end?: number };

/** What lacks its opener or its `end` still shows, for the compiler to complain of. */
export function nest(blocks: Block[]): Part[] {
  let at = 0;
  const sequence = (isInside: boolean): Part[] => {
    const parts: Part[] = [];
    for (let block = blocks[at]; block; block = blocks[at]) {
      if (isInside && (isArm(block) || block.form === "end")) break;
      if (!opens(block.form)) {
        parts.push(at++);
        continue;
      }
      const arms: Arm[] = [];
      do arms.push({ head: at++, body: sequence(true) });
      while (isArm(blocks[at]));
      parts.push({ arms, end: blocks[at] ? at++ : undefined });
    }
    return parts;
  };
  return sequence(false);
}

export interface Extent {
  first: number;
  count: number;
}

/** The blocks that move, are copied and go with this one. */
export function extentOf(blocks: Block[], index: number): Extent {
  const search = (parts: Part[]): Extent | undefined => {
    for (const part of parts) {
      if (typeof part === "number") continue;
      const stops = [...part.arms.map(({ head }) => head), part.end ?? blocks.length];
      const [first = 0, arm] = [stops[0], stops.indexOf(index)];
      if (index === first || index === part.end) {
        return { first, count: (part.end ?? blocks.length - 1) - first + 1 };
      }
      if (arm > 0) return { first: index, count: (stops[arm + 1] ?? index + 1) - index };
      const inner = search(part.arms.flatMap(({ body }) => body));
      if (inner) return inner;
    }
  };
  return search(nest(blocks)) ?? { first: index, count: 1 };
}

/** Where a new arm goes so that it takes no blocks from the arm that holds `index`, if one does. */
export function placeForArm(blocks: Block[], index: number, form: string): number | undefined {
  const isLast = (other: string | null | undefined) => other === "else" || other === "default";
  const opener = form.startsWith("else") ? "if" : "switch";
  const search = (parts: Part[]): number | undefined => {
    for (const part of parts) {
      if (typeof part === "number") continue;
      const [heads, end] = [part.arms.map(({ head }) => head), part.end ?? blocks.length];
      const [first = 0] = heads;
      if (index < first || index > end) continue;
      const inner = search(part.arms.flatMap(({ body }) => body));
      if (inner !== undefined || wordOf(blocks[first]) !== opener) return inner;
      const next = heads.find((head) => head > index || isLast(blocks[head]?.form));
      return isLast(form) ? end : (next ?? end);
    }
  };
  return search(nest(blocks));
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
