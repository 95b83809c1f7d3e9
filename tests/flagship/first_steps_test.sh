# Someone who has read nothing, and types only what the terminal suggests, sells their first nails.
source tests/support/program.sh

# follows 'LINE; LINE…' WORDS: goes on from those lines until the words are shown. In a menu it
# picks the first entry.
follows() {
  lines=$1
  for step in {1..30}; do
    rm -rf "$XDG_DATA_HOME"
    plays 0 "$lines" play "$project/examples/flagship" --plain
    grep -qF "$2" out && return
    next=$(sed -nE 's/^Goal: .*\(Try: (.*)\)$/\1/p; s/^1\. .*/1/p' out | tail -n 1)
    lines+="; $next"
  done
  fail "after $step steps, no sign of: $2"
}

follows 1 "Nails start as ore"
has out "(Try: take Ore Pile)"
has_ordered=$lines
follows "$has_ordered" "A smith keeps the first nail"

# So does someone who has made the wrong thing.
follows "$has_ordered; take ore pile; put furnace; work furnace; take furnace; put anvil; work anvil; take anvil" \
  "A smith keeps the first nail"
has out "(Try: put Bin)"
