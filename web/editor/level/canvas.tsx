import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Scene } from "../game/api";
import { arrivals } from "../ui/sprites";
import { type Drawn, drawAreas, drawMarks, drawScenery, type Point } from "./drawing";
import { markGround, markObjects } from "./trap";

const MOST_CANVAS_SIDE = 4096;

function penFor(canvas: HTMLCanvasElement, level: Drawn, pixels: number) {
  canvas.width = Math.ceil(level.width * pixels);
  canvas.height = Math.ceil(level.height * pixels);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.imageSmoothingEnabled = false;
  pen.scale(pixels, pixels);
  return pen;
}

interface CanvasProps {
  level: Drawn;
  label: string;
  /** In CSS pixels to a tile. */
  scale: number;
  /** Of a trap, whose marks are kept with the scenery. */
  scene?: Scene;
  /** Draws over the scenery, which is kept from one drawing to the next. */
  overlay(pen: CanvasRenderingContext2D): void;
}

export function LevelCanvas({ level, label, scale, scene, overlay }: CanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.min(
    Math.round(scale * devicePixelRatio) || scale,
    MOST_CANVAS_SIDE / Math.max(level.width, level.height),
  );
  const scenery = useMemo(() => {
    const picture = document.createElement("canvas");
    const pen = penFor(picture, level, pixels);
    drawScenery(pen, level, scene && (() => markGround(pen, scene, scale)));
    if (scene) markObjects(pen, scene, scale);
    return picture;
  }, [level, pixels, scale, scene, arrivals.value]);
  useLayoutEffect(() => {
    const pen = penFor(canvas.current as HTMLCanvasElement, level, pixels);
    pen.drawImage(scenery, 0, 0, scenery.width / pixels, scenery.height / pixels);
    overlay(pen);
  });
  const style = { width: `${level.width * scale}px`, height: `${level.height * scale}px` };
  return <canvas ref={canvas} class="level" role="img" aria-label={label} style={style} />;
}

export function LevelPicture({
  level,
  label,
  marks,
}: {
  level: Drawn;
  label: string;
  marks: Point[];
}) {
  const scale = Math.min(24, 320 / level.width, 200 / level.height);
  const overlay = (pen: CanvasRenderingContext2D) => {
    drawAreas(pen, level, scale);
    drawMarks(pen, marks, scale);
  };
  return <LevelCanvas {...{ level, label, scale, overlay }} />;
}
