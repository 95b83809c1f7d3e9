// The sun's curve and the light's gradient, each made of keys at fractions of the day.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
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

/** The compiler sorts keys by time. In the file's order, one that is retimed keeps its place. */
function inFileOrder<T>(spot: Spot, sorted: Key<T>[]): Key<T>[] {
  const written = spot.items.map((item, index) => ({ index, time: Number(item.items[0]?.text) }));
  if (written.length !== sorted.length) return sorted;
  const ranks = written.toSorted((a, b) => a.time - b.time);
  return written.map((key) => sorted[ranks.indexOf(key)] as Key<T>);
}

function Curve({ spot }: { spot: Spot }) {
  const { curve, lightsOn } = model.value.day;
  const angles = inFileOrder(spot, model.value.day.angles);
  const [held, setHeld] = useState<{ index: number; key: Key<number> }>();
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
    if (held) setHeld({ ...held, key });
  };
  const drop = async () => {
    if (held) await edit("Move the sun", spot.set(keys));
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
            .map((angle, at) => `${xOf(at / (curve.length - 1))},${yOf(angle)}`)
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

function Keys<T extends number | string>({
  noun,
  spot,
  sorted,
}: {
  noun: string;
  spot: Spot;
  sorted: Key<T>[];
}) {
  const keys = inFileOrder(spot, sorted);
  const spotAt = (index: number) => spot.items[index] ?? spot.child(index);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const index = keys.findIndex((_, at) => claimFocus(spotAt(at)));
    focusFirstField(list.current?.children[index]);
  }, [sought.value]);
  const withKey = (index: number, key: Key<number | string>) => [
    spot.set((keys as Key<number | string>[]).with(index, key)),
  ];
  // A new key goes into the widest gap.
  const gaps = sorted.map(([fraction], index) => (sorted[index + 1]?.[0] ?? 1) - fraction);
  const widest = gaps.indexOf(Math.max(...gaps));
  const add = async () => {
    const [fraction, value] = sorted[widest] as Key<T>;
    const middle = Math.round((fraction + (gaps[widest] ?? 0) / 2) * 100) / 100;
    const index = keys.indexOf(sorted[widest] as Key<T>) + 1;
    if (await edit(`Add ${noun}`, spot.set(keys.toSpliced(index, 0, [middle, value]))))
      seekNew(spot.child(index));
  };
  return (
    <div ref={list} class="keys">
      {keys.map(([fraction, value], index) => (
        <fieldset key={spotAt(index).id} aria-label={`${noun} ${index + 1}`}>
          <TextField
            {...about(spotAt(index).child(0))}
            place={spotAt(index).address}
            isNumber
            value={String(percent(fraction))}
            toEdits={(text) => withKey(index, [Math.round(toNumber(text) * 10) / 1000, value])}
          />
          {typeof value === "number" ? (
            <TextField
              {...about(spotAt(index).child(1))}
              place={spotAt(index).address}
              isNumber
              value={String(value)}
              toEdits={(text) => withKey(index, [fraction, toNumber(text)])}
            />
          ) : (
            <input
              type="color"
              aria-label={about(spotAt(index).child(1)).label}
              value={value}
              onChange={({ currentTarget }) =>
                edit("Change a colour", ...withKey(index, [fraction, currentTarget.value]))
              }
            />
          )}
          <Button
            label={`Delete ${noun} ${index + 1}`}
            icon="close"
            isBare
            isDisabled={keys.length === 1}
            onClick={() =>
              edit(
                `Delete the ${noun} at ${percent(fraction)}%`,
                spot.set(keys.toSpliced(index, 1)),
              )
            }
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
      <Keys noun="point" spot={daylight.field("Angle")} sorted={angles} />
      <h2>{about(daylight.field("Colour")).label}</h2>
      <div
        class="gradient"
        style={{ background: `linear-gradient(to right, ${[stops[0], ...stops].join(", ")})` }}
      />
      <Keys
        noun="colour"
        spot={daylight.field(daylight.field("Color").exists ? "Color" : "Colour")}
        sorted={colours}
      />
      <RecordForm spot={daylight} except={["Angle", "Colour", "Color"]} />
    </div>
  );
}
