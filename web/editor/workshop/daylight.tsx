// The sun's curve and the light's gradient, each made of keys at fractions of the day.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit, Node, Value } from "../game/api";
import { about } from "../game/format";
import { claimFocus, seekNew, sought } from "../game/route";
import { home, problemsIn, type Spot } from "../game/spot";
import { edit, model } from "../game/store";
import { TextField, toNumber } from "../ui/fields";
import { Button } from "../ui/icons";
import { RecordForm } from "../ui/keys";
import { Faults, focusFirstField } from "../ui/lists";

type Key<T> = [fraction: number, value: T];

const [WIDTH, HEIGHT, MARGIN] = [720, 170, 40];
const xOf = (fraction: number) => MARGIN + fraction * (WIDTH - 2 * MARGIN);
const yOf = (angle: number) => HEIGHT - 14 - (angle / 180) * (HEIGHT - 28);
const percent = (fraction: number) => Math.round(fraction * 1000) / 10;

const clamp = (value: number, most: number) => Math.max(0, Math.min(value || 0, most));
const valueIn = (node?: Node): Value => node?.items?.map(valueIn) ?? node?.value ?? "";

/**
 * The keys as the file has them, in its order and with its mistakes, for which the compiler has
 * stand-ins. Only a file with no keys shows the `compiled` ones, and its first edit writes them.
 */
function keysAt(spot: Spot, compiled: Key<number | string>[]) {
  const isWritten = spot.items.length > 0;
  const keys: Value[][] = isWritten
    ? spot.items.map((key) => key.items.map((part) => valueIn(part.node)))
    : compiled;
  const spotAt = (index: number) => spot.items[index] ?? spot.child(index);
  const change = (one: Edit, all: Value[][]) => (isWritten ? one : spot.set(all));
  return {
    keys,
    spotAt,
    set: (index: number, key: Value[]) => change(spotAt(index).set(key), keys.with(index, key)),
    insert: (index: number, key: Value[]) =>
      change(
        { change: "insert", file: spot.file, path: spotAt(index).path, value: key },
        keys.toSpliced(index, 0, key),
      ),
    remove: (index: number) => change(spotAt(index).remove(), keys.toSpliced(index, 1)),
  };
}

/** A time that isn't a number is shown as it is written. */
const timeInBox = (time: Value) =>
  time === "" || Number.isNaN(Number(time)) ? String(time) : String(percent(Number(time)));

function Curve({ spot }: { spot: Spot }) {
  const { lightsOn } = model.value.day;
  // With an error, the compiled curve goes through the stand-ins, and would mislead.
  const isSound = problemsIn(spot).every(({ severity }) => severity !== "error");
  const curve = isSound ? model.value.day.curve : [];
  const written = keysAt(spot, model.value.day.angles);
  // A point that is out of range has its handle at the chart's edge.
  const angles = written.keys.map(
    ([time, angle]): Key<number> => [clamp(Number(time), 1), clamp(Number(angle), 180)],
  );
  const [held, setHeld] = useState<{ index: number; key: Key<number>; isMoved?: boolean }>();
  const keys = held ? angles.with(held.index, held.key) : angles;
  const drag = (event: PointerEvent) => {
    const { left, top, width } = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [
      ((event.clientX - left) * WIDTH) / width,
      ((event.clientY - top) * WIDTH) / width,
    ];
    const share = (at: number, from: number, to: number) =>
      Math.max(0, Math.min((at - from) / (to - from), 1));
    const key: Key<number> = [
      Math.round(share(x, xOf(0), xOf(1)) * 100) / 100,
      Math.round(share(y, yOf(0), yOf(180)) * 180),
    ];
    if (held) setHeld({ ...held, key, isMoved: true });
  };
  const drop = async () => {
    if (held?.isMoved) await edit("Move the sun", written.set(held.index, held.key));
    setHeld(undefined);
  };
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="The sun's angle through the day"
      onPointerMove={drag}
      onPointerUp={drop}
    >
      <rect
        class="night"
        x={xOf(lightsOn)}
        y={yOf(180)}
        width={xOf(1) - xOf(lightsOn)}
        height={yOf(0) - yOf(180)}
      />
      <text x={xOf(lightsOn) + 6} y={yOf(0) - 6}>
        Lamps on
      </text>
      {[0, 90, 180].map((angle) => (
        <g key={angle}>
          <line class="rule" x1={xOf(0)} x2={xOf(1)} y1={yOf(angle)} y2={yOf(angle)} />
          <text x={MARGIN - 10} y={yOf(angle) + 4} text-anchor="end">{`${angle}°`}</text>
        </g>
      ))}
      <g class="work">
        <polyline
          points={curve
            .map((angle, at) => `${xOf(at / (curve.length - 1))},${clamp(yOf(angle), HEIGHT)}`)
            .join(" ")}
        />
        {keys.map((key, index) => (
          <circle
            key={index}
            class="handle"
            cx={xOf(key[0])}
            cy={yOf(key[1])}
            r={7}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              setHeld({ index, key });
            }}
          />
        ))}
      </g>
    </svg>
  );
}

interface KeysProps {
  noun: "point" | "colour";
  spot: Spot;
  compiled: Key<number | string>[];
}

function Keys({ noun, spot, compiled }: KeysProps) {
  const { keys, spotAt, set, insert, remove } = keysAt(spot, compiled);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const index = keys.findIndex((_, at) => claimFocus(spotAt(at)));
    focusFirstField(list.current?.children[index]);
  }, [sought.value]);
  const inTime = keys
    .map(([time], index) => ({ index, time: clamp(Number(time), 1) }))
    .sort((a, b) => a.time - b.time);
  // A new key goes into the widest gap.
  const add = async () => {
    const gaps = inTime.map(({ time }, rank) => (inTime[rank + 1]?.time ?? 1) - time);
    const gap = Math.max(...gaps);
    const { index, time } = inTime[gaps.indexOf(gap)] ?? { index: -1, time: 0 };
    const key = [Math.round((time + gap / 2) * 100) / 100, keys[index]?.[1] ?? ""];
    if (await edit(`Add ${noun}`, insert(index + 1, key))) seekNew(spot.child(index + 1));
  };
  // The picker takes only #rrggbb, which the compiler makes of the other ways to write a colour.
  const colourInPicker = (index: number, colour: Value) =>
    /^#[\da-f]{6}$/i.test(String(colour))
      ? String(colour)
      : compiled[inTime.findIndex((key) => key.index === index)]?.[1];
  return (
    <div ref={list} class="keys">
      {keys.map(([time = "", value = ""], index) => (
        <fieldset key={spotAt(index).id} aria-label={`${noun} ${index + 1}`}>
          <TextField
            {...about(spotAt(index).child(0))}
            place={spotAt(index).address}
            isNumber
            value={timeInBox(time)}
            toEdits={(text) => [set(index, [Math.round(toNumber(text) * 10) / 1000, value])]}
          />
          {noun === "point" ? (
            <TextField
              {...about(spotAt(index).child(1))}
              place={spotAt(index).address}
              isNumber
              value={String(value)}
              toEdits={(text) => [set(index, [time, toNumber(text)])]}
            />
          ) : (
            <input
              type="color"
              aria-label={about(spotAt(index).child(1)).label}
              value={colourInPicker(index, value)}
              onChange={({ currentTarget }) =>
                edit("Change a colour", set(index, [time, currentTarget.value]))
              }
            />
          )}
          <Button
            label={`Delete ${noun} ${index + 1}`}
            icon="close"
            isBare
            isDisabled={keys.length === 1}
            onClick={() => edit(`Delete the ${noun} at ${timeInBox(time)}%`, remove(index))}
          />
        </fieldset>
      ))}
      <Button label={`Add ${noun}`} icon="add" look="quiet" onClick={add} />
    </div>
  );
}

export function DaylightPage() {
  const daylight = home("Daylight");
  const { angles, colours } = model.value.day;
  const stops = colours.map(([fraction, colour]) => `${colour} ${percent(fraction)}%`);
  return (
    <div class="form">
      <Faults problems={problemsIn(daylight)} />
      <h2>{about(daylight.field("Angle")).label}</h2>
      <p class="hint">
        Shadows turn with it, from opening time on the left to the end of the day. Drag a point to
        move it.
      </p>
      <Curve spot={daylight.field("Angle")} />
      <Keys noun="point" spot={daylight.field("Angle")} compiled={angles} />
      <h2>{about(daylight.field("Colour")).label}</h2>
      <div
        class="gradient"
        style={{ background: `linear-gradient(to right, ${[stops[0], ...stops].join(", ")})` }}
      />
      <Keys
        noun="colour"
        spot={daylight.field(daylight.field("Color").exists ? "Color" : "Colour")}
        compiled={colours}
      />
      <RecordForm spot={daylight} except={["Angle", "Colour", "Color"]} />
    </div>
  );
}
