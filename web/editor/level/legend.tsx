// The trap that is marked on a level's board, and the legend that goes with it.
import { batch, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene, Where } from "../game/api";
import { jumpTo, openEntry } from "../game/route";
import { fold, model } from "../game/store";
import { Button } from "../ui/icons";
import { LEGEND, type LegendEntry } from "./trap";

const TILE_PIXELS = 14;
const SWATCH_TILES = 2;

const marked = signal<{ scene: Scene; cause: Partial<Where>; revision: string } | undefined>(
  undefined,
);

// After an edit the marks may be wrong, and undoing it shouldn't bring them back unasked.
model.subscribe((game) => {
  if (marked.peek()?.revision !== game?.revision) marked.value = undefined;
});

export function clearMarks(): void {
  marked.value = undefined;
}

/** Opens the scene's level, with its marks. */
export function markTrap(scene: Scene, cause: Partial<Where>): void {
  batch(() => {
    marked.value = { scene, cause, revision: model.peek().revision };
    openEntry({ section: "Levels", name: scene.level });
  });
}

export function sceneIn(level: string): Scene | undefined {
  const scene = marked.value?.scene;
  return scene && fold(scene.level) === fold(level) ? scene : undefined;
}

function Swatch({ entry }: { entry: LegendEntry }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = TILE_PIXELS * devicePixelRatio;
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d") as CanvasRenderingContext2D;
    const margin = (pixels * (SWATCH_TILES - 1)) / 2;
    pen.reset();
    pen.setTransform(pixels, 0, 0, pixels, margin, margin);
    entry.draw(pen, TILE_PIXELS);
  }, [entry, pixels]);
  const [side, shown] = [pixels * SWATCH_TILES, `${TILE_PIXELS * SWATCH_TILES}px`];
  return <canvas ref={canvas} width={side} height={side} style={{ width: shown, height: shown }} />;
}

export function TrapLegend({ scene }: { scene: Scene }) {
  const cause = marked.value?.cause;
  return (
    <section class="trap-legend" aria-label="The trap's marks">
      <ul>
        {LEGEND.filter((entry) => entry.isIn(scene)).map((entry) => (
          <li key={entry.label}>
            <Swatch entry={entry} />
            {entry.label}
          </li>
        ))}
      </ul>
      <p class="hint gap">Objects are drawn where they begin.</p>
      {cause?.file && (
        <Button label="Open the cause" icon="search" look="quiet" onClick={() => jumpTo(cause)} />
      )}
      <Button label="Clear the marks" icon="close" look="quiet" onClick={clearMarks} />
    </section>
  );
}
