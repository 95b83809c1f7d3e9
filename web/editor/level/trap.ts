// Draws the marks of a trap on a canvas whose unit is one tile. They are the same as in the
// pictures of `check --replays`, which src/view/trap/marks.c draws.
import type { Scene, Tile } from "../game/api";
import { drawMarks, MARK_COLOUR, type Point } from "./drawing";

type Pen = CanvasRenderingContext2D;

const [ROUTE, DEAD, EDGE] = ["#5fe3ff", "#ff5d52", "#1b1524"];
const [SHADE, HATCH, SHADE_EDGE] = ["#2a1458a0", "#c9b2ff50", "#c9b2ff"];
/** How far to the right of a tile's middle the route runs, so that there and back are two lines. */
const LANE = 0.17;
const ARROW_SPACING_PIXELS = 100;
const LEAST_HATCHED_PIXELS = 12;

/** A straight part of the route. */
interface Leg {
  from: Point;
  to: Point;
  way: Point;
  /** The player was carried. */
  isJump: boolean;
}

const middleOf = ([x, y]: Tile): Point => ({ x: x + 0.5, y: y + 0.5 });
const rightOf = ({ x, y }: Point): Point => ({ x: -y, y: x });
const cosineBetween = (a: Point, b: Point) => a.x * b.x + a.y * b.y;
const lengthOf = ({ from, to }: Pick<Leg, "from" | "to">) =>
  Math.hypot(to.x - from.x, to.y - from.y);
const moved = (at: Point, way: Point, distance: number): Point => ({
  x: at.x + way.x * distance,
  y: at.y + way.y * distance,
});
const thicknessAt = (scale: number) => Math.max(1.5, Math.min(scale / 12, 4)) / scale;

function legsOf(route: Tile[]): Leg[] {
  const legs: Leg[] = [];
  for (let i = 1; i < route.length; i++) {
    const [from, to] = [middleOf(route[i - 1] as Tile), middleOf(route[i] as Tile)];
    const length = lengthOf({ from, to });
    if (length === 0) continue;
    const way = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    const [last, isJump] = [legs.at(-1), length > 1.5];
    if (last && !last.isJump && !isJump && cosineBetween(last.way, way) > 0.99) last.to = to;
    else legs.push({ from, to, way, isJump });
  }
  return legs;
}

/** Where the route turns, the two lanes are cut or lengthened to meet, unless it turns back. */
function keepRight(legs: Leg[]): void {
  legs.forEach((leg, index) => {
    leg.from = moved(leg.from, rightOf(leg.way), LANE);
    leg.to = moved(leg.to, rightOf(leg.way), LANE);
    const last = legs[index - 1];
    const cosine = last ? cosineBetween(last.way, leg.way) : -1;
    if (!last || cosine <= -0.5) return;
    const sine = cosineBetween(rightOf(last.way), leg.way);
    last.to = moved(last.to, last.way, (-LANE * sine) / (1 + cosine));
    leg.from = last.to;
  });
}

function addLine(path: Path2D, from: Point, ...rest: Point[]): void {
  path.moveTo(from.x, from.y);
  for (const { x, y } of rest) path.lineTo(x, y);
}

/** With a dark edge, so that it shows on any ground. `solid` is filled too. */
function strokeEdged(pen: Pen, scale: number, colour: string, lines: Path2D, solid = new Path2D()) {
  pen.save();
  pen.lineCap = "round";
  pen.lineJoin = "round";
  for (const [style, extra] of [
    [EDGE, 3 / scale],
    [colour, 0],
  ] as const) {
    pen.strokeStyle = style;
    pen.fillStyle = style;
    pen.lineWidth = thicknessAt(scale) + extra;
    pen.stroke(lines);
    pen.lineWidth = 1 / scale + extra;
    pen.stroke(solid);
    pen.fill(solid);
  }
  pen.restore();
}

function addArrows(path: Path2D, leg: Leg, scale: number): void {
  const [length, size] = [lengthOf(leg), 2 * thicknessAt(scale) + 3 / scale];
  if (length < 2.5 * size) return;
  const count = Math.max(Math.floor((length * scale) / ARROW_SPACING_PIXELS), 1);
  for (let i = 0; i < count; i++) {
    const back = moved(leg.from, leg.way, (length * (i + 0.5)) / count - size / 2);
    const wings = [0.7, -0.7].map((side) => moved(back, rightOf(leg.way), side * size));
    addLine(path, moved(back, leg.way, size), ...wings);
    path.closePath();
  }
}

function addDot(path: Path2D, { x, y }: Point, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawLegs(pen: Pen, legs: Leg[], scale: number): void {
  const [lines, solid] = [new Path2D(), new Path2D()];
  const spacing = 2 * thicknessAt(scale) + 4 / scale;
  legs.forEach((leg, index) => {
    addLine(lines, legs[index - 1]?.to ?? leg.from, leg.from, leg.isJump ? leg.from : leg.to);
    for (let along = 0; leg.isJump && along < lengthOf(leg); along += spacing)
      addDot(solid, moved(leg.from, leg.way, along), thicknessAt(scale) / 3);
    addArrows(solid, leg, scale);
  });
  strokeEdged(pen, scale, ROUTE, lines, solid);
}

function drawStart(pen: Pen, at: Point, scale: number): void {
  const dot = new Path2D();
  addDot(dot, at, Math.max(0.16, 5 / scale));
  strokeEdged(pen, scale, ROUTE, new Path2D(), dot);
}

function drawEnd(pen: Pen, { x, y }: Point, scale: number): void {
  const [square, side] = [new Path2D(), Math.max(0.9, 10 / scale)];
  square.rect(x - side / 2, y - side / 2, side, side);
  strokeEdged(pen, scale, ROUTE, square);
}

function drawRoute(pen: Pen, route: Tile[], scale: number): void {
  const [legs, end] = [legsOf(route), route.at(-1)];
  keepRight(legs);
  if (end) drawEnd(pen, middleOf(end), scale);
  drawLegs(pen, legs, scale);
  if (legs[0]) drawStart(pen, legs[0].from, scale);
}

function drawCrosses(pen: Pen, tiles: Tile[], scale: number): void {
  const [crosses, arm] = [new Path2D(), scale < 32 ? 0.25 : 0.17];
  for (const { x, y } of tiles.map(middleOf)) {
    addLine(crosses, { x: x - arm, y: y - arm }, { x: x + arm, y: y + arm });
    addLine(crosses, { x: x - arm, y: y + arm }, { x: x + arm, y: y - arm });
  }
  strokeEdged(pen, scale, DEAD, crosses);
}

const SIDES: [beyond: Tile, from: Tile, to: Tile][] = [
  [
    [0, -1],
    [0, 0],
    [1, 0],
  ],
  [
    [0, 1],
    [0, 1],
    [1, 1],
  ],
  [
    [-1, 0],
    [0, 0],
    [0, 1],
  ],
  [
    [1, 0],
    [1, 0],
    [1, 1],
  ],
];

/** For each of the tiles, the sides at which none of the others lies. */
function openSidesOf(tiles: Tile[]): { tile: Tile; sides: [Point, Point][] }[] {
  const all = new Set(tiles.map(String));
  return tiles.map((tile) => {
    const at = ([x, y]: Tile): Point => ({ x: tile[0] + x, y: tile[1] + y });
    const open = SIDES.filter(([beyond]) => !all.has(`${at(beyond).x},${at(beyond).y}`));
    return { tile, sides: open.map(([, from, to]) => [at(from), at(to)]) };
  });
}

/** Tiles that touch, as those of an area do, share one line: a ring each would be a tangle. */
function drawRings(pen: Pen, tiles: Tile[], scale: number): void {
  const [border, alone] = [new Path2D(), [] as Point[]];
  for (const { tile, sides } of openSidesOf(tiles)) {
    if (sides.length === SIDES.length) alone.push(middleOf(tile));
    else for (const side of sides) addLine(border, ...side);
  }
  strokeEdged(pen, scale, MARK_COLOUR, border);
  drawMarks(pen, alone, scale);
}

function drawShade(pen: Pen, tiles: Tile[], scale: number): void {
  const [ground, stripes, border] = [new Path2D(), new Path2D(), new Path2D()];
  for (const { tile, sides } of openSidesOf(tiles)) {
    const [x, y] = tile;
    ground.rect(x, y, 1, 1);
    for (const side of sides) addLine(border, ...side);
    for (const along of scale < LEAST_HATCHED_PIXELS ? [] : [1 / 6, 1 / 2, 5 / 6]) {
      addLine(stripes, { x: x + along, y }, { x, y: y + along });
      addLine(stripes, { x: x + 1, y: y + along }, { x: x + along, y: y + 1 });
    }
  }
  pen.fillStyle = SHADE;
  pen.fill(ground);
  pen.lineWidth = 1.5 / scale;
  pen.strokeStyle = HATCH;
  pen.stroke(stripes);
  pen.strokeStyle = SHADE_EDGE;
  pen.stroke(border);
}

/** These go under the objects, which stay in plain sight. `scale` is in CSS pixels to a tile. */
export function markGround(pen: Pen, scene: Scene, scale: number): void {
  drawShade(pen, scene.out_of_reach, scale);
  drawCrosses(pen, scene.dead_tiles, scale);
}

export function markObjects(pen: Pen, scene: Scene, scale: number): void {
  drawRoute(pen, scene.route, scale);
  drawRings(pen, scene.culprits, scale);
}

export interface LegendEntry {
  label: string;
  isIn(scene: Scene): boolean;
  /** Around the tile at 0, 0. */
  draw(pen: Pen, scale: number): void;
}

const SAMPLE: Tile = [0, 0];
const SAMPLE_LEG: Leg = {
  from: { x: -0.2, y: 0.5 },
  to: { x: 1.2, y: 0.5 },
  way: { x: 1, y: 0 },
  isJump: false,
};

export const LEGEND: LegendEntry[] = [
  {
    label: "Start",
    isIn: ({ route }) => route.length > 1,
    draw: (pen, scale) => drawStart(pen, middleOf(SAMPLE), scale),
  },
  {
    label: "Route",
    isIn: ({ route }) => route.length > 1,
    draw: (pen, scale) => drawLegs(pen, [SAMPLE_LEG], scale),
  },
  {
    label: "End",
    isIn: ({ route }) => route.length > 0,
    draw: (pen, scale) => drawEnd(pen, middleOf(SAMPLE), scale),
  },
  {
    label: "Cause",
    isIn: ({ culprits }) => culprits.length > 0,
    draw: (pen, scale) => drawRings(pen, [SAMPLE], scale),
  },
  {
    label: "Out of reach",
    isIn: (scene) => scene.out_of_reach.length > 0,
    draw: (pen, scale) => drawShade(pen, [SAMPLE], scale),
  },
  {
    label: "A crate is lost here",
    isIn: (scene) => scene.dead_tiles.length > 0,
    draw: (pen, scale) => drawCrosses(pen, [SAMPLE], scale),
  },
];

/** The names of the marks on a tile, for those who can't see them. */
export function marksOn(scene: Scene, { x, y }: Point): string[] {
  const lists: [string, Tile[]][] = [
    ["on the route", scene.route],
    ["the cause", scene.culprits],
    ["out of reach", scene.out_of_reach],
    ["a crate is lost here", scene.dead_tiles],
  ];
  return lists.flatMap(([name, tiles]) =>
    tiles.some(([column, row]) => column === x && row === y) ? name : [],
  );
}
