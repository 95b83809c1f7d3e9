// The forms for an object, an area and a level.

import { Refusal } from "../game/api";
import { sought } from "../game/route";
import { problemsIn, type Spot } from "../game/spot";
import { edit } from "../game/store";
import { TextField, toNumber } from "../ui/fields";
import { Button } from "../ui/icons";
import { KeyFields, RecordForm, TupleKey } from "../ui/keys";
import { Faults, NameActions } from "../ui/lists";
import { noteNewSize, type Side } from "./cropping";
import type { Drawn } from "./drawing";
import { resize, titleOf } from "./edits";
import { ObjectName } from "./naming";

export function ThingForm({ thing, level }: { thing: Spot; level: Spot }) {
  const isObject = thing.isDictionary;
  const name = isObject ? thing.field("Name").text : thing.name;
  const follow = (next: string) => {
    if (!isObject) sought.value = level.field("Areas").child(next);
  };
  const deselect = () => {
    sought.value = undefined;
  };
  const remove = () => {
    edit(`Delete ${titleOf(thing)}`, thing.remove());
    deselect();
  };
  return (
    <>
      <header class="heading">
        <h3>
          {titleOf(thing)} <small>{isObject ? "object" : "area"}</small>
        </h3>
        {name && <NameActions kind={isObject ? "object" : "area"} name={name} onRenamed={follow} />}
        <Button label={`Delete ${titleOf(thing)}`} icon="delete" isBare onClick={remove} />
        <Button label="Close" icon="close" isBare onClick={deselect} />
      </header>
      <Faults problems={problemsIn(thing)} />
      <div class="columns">
        {isObject && <ObjectName object={thing} />}
        {isObject ? <KeyFields spot={thing} except={["Name"]} /> : <TupleKey spot={thing} />}
      </div>
    </>
  );
}

const MOST_TILES_ACROSS = 1000;

export function SizeForm({ spot, level }: { spot: Spot; level: Drawn }) {
  const toEdits = (side: Side) => (text: string) => {
    const tiles = toNumber(text);
    if (!Number.isInteger(tiles) || tiles < 1 || tiles > MOST_TILES_ACROSS)
      throw new Refusal(`a side is a whole number from 1 to ${MOST_TILES_ACROSS}`);
    noteNewSize(spot, side, tiles);
    return [
      side === "width" ? resize(spot, tiles, level.height) : resize(spot, level.width, tiles),
    ];
  };
  return (
    <div class="line">
      <TextField
        label="Level width"
        isNumber
        value={String(level.width)}
        toEdits={toEdits("width")}
      />
      <TextField
        label="Level height"
        isNumber
        value={String(level.height)}
        toEdits={toEdits("height")}
      />
    </div>
  );
}

/** What the board doesn't show. */
export function LevelSettings({ spot }: { spot: Spot }) {
  const drawn = ["Map", "Areas", "Objects", ...(spot.field("Map").exists ? ["File"] : [])];
  return (
    <details class="explained">
      <summary>Goals, light, scripts and more</summary>
      <RecordForm spot={spot} except={drawn} />
    </details>
  );
}
