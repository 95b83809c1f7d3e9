# Only the runtime knows how a play's state is laid out. The rest reads it through the inspect.h
# headers, and changes it through commands and intervene.h.
set -euo pipefail

# A play's state, step or output, or a part of any `state`; a member of a world, however that was
# come by; and any of a world's own columns, whatever the world is called.
reaching='play(->|\.)(state|step|output|spy|oracle)\b|(->|\.)state\.|world(\([^()]*\))?(->|\.[a-z_]{2})'
reaching+='|->(actors|xs|ys|ids|origins|slots_by_id|blocked)\b'
innocent='^[^ ]* *(//|#include)'
others() { grep -E "$reaching" | grep -vE "$innocent" || true; }

for line in 'play->state.time' '&trial.play->state;' 'copy.state.facts' 'world->level' \
  'current_world(play)->level' 'there->ids[slot]'; do
  [[ $(others <<<"$line") ]] || { echo "FAILED: the pattern misses $line" && exit 1; }
done
for line in 'world_level(world)->width' 'world_position(world, slot).x' 'report->states' \
  'attempt->state[slot]'; do
  [[ ! $(others <<<"$line") ]] || { echo "FAILED: the pattern catches $line" && exit 1; }
done

found=$(find src -name '*.[ch]' -not -path 'src/runtime/*' \
  -not -path 'src/base/*' -exec grep -Hn '' {} + | others)
[[ ! $found ]] || { printf 'FAILED: these reach into the runtime:\n%s\n' "$found" && exit 1; }
