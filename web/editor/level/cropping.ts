// Says what a smaller size has cut from a level's map, once that has been saved.
import { type Spot, spotOf } from "../game/spot";
import { model, notice, onNewFile } from "../game/store";
import { mapOf, rectangleOf, thingsOf } from "./edits";

export type Side = "width" | "height";

/** The latest size that was typed. It may yet be taken back, or fail to be saved. */
let typed: { level: Spot; side: Side; tiles: number } | undefined;

export function noteNewSize(level: Spot, side: Side, tiles: number): void {
  typed = { level, side, tiles };
}

const lengthOf = (level: Spot, side: Side) =>
  side === "height" ? mapOf(level).length : Math.max(...mapOf(level).map((row) => row.length));

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function cutInWords(level: Spot, side: Side, cut: number): string {
  const length = lengthOf(level, side);
  const outside = thingsOf(level).filter(
    (thing) => rectangleOf(thing)[side === "width" ? "x" : "y"] >= length,
  );
  const objects = outside.filter((thing) => thing.isDictionary).length;
  const areas = outside.length - objects;
  const left = [objects > 0 && counted(objects, "object"), areas > 0 && counted(areas, "area")]
    .filter(Boolean)
    .join(" and ");
  const lines = counted(cut, side === "width" ? "column" : "row");
  const leaving = left && `, which leaves ${left} off the map`;
  return `Cut ${lines} from ${level.name}${leaving}. Undo brings the tiles back.`;
}

onNewFile((_, { path }) => {
  if (typed?.level.file !== path) return;
  const { level, side, tiles } = typed;
  const { undo, redo } = model.peek();
  const saved = spotOf(path, level.path);
  if (lengthOf(saved, side) !== tiles) return;
  typed = undefined;
  const cut = lengthOf(level, side) - tiles;
  if (cut > 0 && undo !== null && redo === null)
    notice.value = { text: cutInWords(saved, side, cut), isBad: false, undoes: undo };
});
