// The forms for an object, an area, a class and a level's size.
import { Refusal } from "../game/api";
import { noted, oneName, oneOf, pictureNames } from "../game/completion";
import { sought } from "../game/route";
import { problemsIn, type Spot } from "../game/spot";
import { edit } from "../game/store";
import { toValue } from "../story/settings";
import { Chips, Choice, SpotChips, SpotField, TextField, toNumber } from "../ui/fields";
import { Button } from "../ui/icons";
import { Faults, NameActions } from "../ui/lists";
import type { Drawn } from "./drawing";
import { rectangleOf, resize, setRectangle, titleOf } from "./edits";
import { ObjectName } from "./naming";

export const completePicture = oneOf(() => noted(pictureNames()));
const completeVariable = oneOf(() =>
  noted(["health=3", "speed=4", "damage=1", "range=1.5", "pushable=1", "light=3"]),
);

/** What objects and classes share. `classes` is the key that lists its classes. */
export function Traits({ spot, classes }: { spot: Spot; classes: "Class" | "Is" }) {
  const [variables, solid] = [spot.field("Variables"), spot.field("Solid")];
  return (
    <>
      <SpotChips
        label={classes === "Is" ? "Is a kind of" : "Classes"}
        spot={spot.field(classes)}
        complete={oneName("class")}
      />
      <SpotField
        label="Picture"
        placeholder="As its class has it"
        spot={spot.field("Asset")}
        complete={completePicture}
      />
      <SpotChips label="Groups" spot={spot.field("Groups")} complete={oneName("group")} />
      <Chips
        label="Variables"
        placeholder="name=value"
        names={variables.members.map(({ name, text }) => `${name}=${text}`)}
        complete={completeVariable}
        add={(text) => {
          const [, name, value] = text.match(/^(.+?)\s*=\s*(.*)$/) ?? [];
          if (!name) throw new Refusal("write a name, then =, then a value");
          return [variables.child(name).set(toValue(value ?? ""))];
        }}
        remove={(index) =>
          variables.members.slice(index, index + 1).map((member) => member.remove())
        }
      />
      <Choice
        label="Blocks the way"
        value={solid.exists ? String(solid.truth) : ""}
        options={{ "": "As its class has it", true: "Yes", false: "No" }}
        toEdits={(choice) => (choice ? [solid.set(choice === "true")] : solid.setOrRemove(""))}
      />
    </>
  );
}

const MEASURES = { x: "Column", y: "Row", width: "Width", height: "Height" } as const;

export function ThingForm({ thing, level }: { thing: Spot; level: Spot }) {
  const isObject = thing.isDictionary;
  const [name, box] = [isObject ? thing.field("Name").text : thing.name, rectangleOf(thing)];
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
        {isObject && <Traits spot={thing} classes="Class" />}
        <div class="line wide">
          {(Object.keys(MEASURES) as (keyof typeof MEASURES)[])
            .slice(0, isObject ? 2 : 4)
            .map((measure) => (
              <TextField
                key={measure}
                label={MEASURES[measure]}
                isNumber
                value={String(box[measure])}
                toEdits={(text) => [setRectangle(thing, { ...box, [measure]: toNumber(text) })]}
              />
            ))}
        </div>
      </div>
    </>
  );
}

const MOST_TILES_ACROSS = 1000;

export function SizeForm({ spot, level }: { spot: Spot; level: Drawn }) {
  const side = (text: string) => {
    const tiles = toNumber(text);
    if (Number.isInteger(tiles) && tiles >= 1 && tiles <= MOST_TILES_ACROSS) return tiles;
    throw new Refusal(`a side is a whole number from 1 to ${MOST_TILES_ACROSS}`);
  };
  return (
    <div class="line">
      <TextField
        label="Level width"
        isNumber
        value={String(level.width)}
        toEdits={(text) => [resize(spot, side(text), level.height)]}
      />
      <TextField
        label="Level height"
        isNumber
        value={String(level.height)}
        toEdits={(text) => [resize(spot, level.width, side(text))]}
      />
    </div>
  );
}
