// Buttons that move an entry among its siblings.
import type { Edit } from "../game/api";
import type { Spot } from "../game/spot";
import { edit } from "../game/store";
import { Button } from "./icons";

interface MoveProps {
  noun: string;
  spot: Spot;
  /** It moves only among those in its own file. */
  among: Spot[];
  isAcross?: boolean;
  /** What else it takes, given the earlier of the two that change places. */
  also?(earlier: Spot): Edit[];
}

export function MoveButtons({ noun, spot, among, isAcross, also }: MoveProps) {
  const siblings = among.filter(({ file }) => file === spot.file);
  const index = siblings.findIndex(({ id }) => id === spot.id);
  const moves = [
    { way: isAcross ? "left" : "up", earlier: siblings[index - 1] },
    { way: isAcross ? "right" : "down", earlier: siblings[index + 1] && spot },
  ] as const;
  return moves.map(({ way, earlier }) => (
    <Button
      key={way}
      label={`Move ${noun} ${way}`}
      icon={way}
      isBare
      isDisabled={!earlier}
      onClick={() =>
        earlier && edit(`Move ${noun} ${way}`, earlier.swapWithNext(), ...(also?.(earlier) ?? []))
      }
    />
  ));
}
