# Every example and template is proved, and each fault that is planted in one is found.
source tests/support/program.sh
patience=(--time 200 --json --replays replays)

for game in "$project"/{examples,templates}/*/game.json; do
  [[ $game != */flagship/* ]] || continue # tests/flagship proves it
  exits 0 check "$game" "${patience[@]}"
  # The host program of the embedding example makes objects that the checker knows nothing of.
  [[ $game == */embedding/* ]] || json '.[0].findings == []'
  if [[ $(jq '.walkthrough != null' out) == true ]]; then
    exits 0 run "$game" replays/walkthrough.play --json
    json 'any(.event == "ending" and .win)'
  fi
  rm -rf replays
done

# plant EXAMPLE FILES SED-SCRIPT: checks a changed copy, and plays each replay.
plant() {
  rm -rf game replays
  cp -r "$project/$1" game
  for file in $2; do
    sed -i -E "$3" "game/$file"
    ! cmp -s "game/$file" "$project/$1/$file" || fail "nothing was planted in $file"
  done
  exits 1 check game "${patience[@]}"
  for replay in replays/*.play; do
    [[ ! -e $replay ]] || "$questsmith" run game "$replay" >played 2>&1 || fail "$replay: $(tail -n 3 played)"
  done
}
finds() { json ".[0].findings | any(.code == \"$1\" and .severity == \"error\" and (.text | contains(\"$2\")))"; }

plant examples/adventure game.json 's/,Bow Saw~/~/'
finds "unwinnable" 'no play reaches'
json '.[0] | .walkthrough == null and (.unreachable.items | index("Bow Saw"))'

plant examples/adventure game.json 's/("Go through to the stable": "~~~Stable")/\1, "Try the cellar": "~~~Cellar"/;
  s/("Location Dictionary": \{)/\1 "Cellar": {"Description": "The steps give way."},/'
finds trap "one-way door from 'The Three Hares' to 'Cellar'"
json '.[0].findings[0].replay[-1] == "move Try the cellar"'

plant examples/adventure game.json 's/(get it as far as your mouth[^~]*)~~~/\1~\/Currant Bun~~/'
finds trap "spends 'Currant Bun'"

# This key only opens a gate.
plant examples/western scripts/saloon.blox 's/\[result "~Mine Key~Key Lent"\]/[result "~~Key Lent"] [if false] [result "~Mine Key"] [end]/'
finds unwinnable 'no play reaches'
json '.[0].unreachable.items | index("Mine Key")'

plant examples/western 'classes.json scripts/street.blox' 's/\[on use Sheriff\]/[on use Sheriff,Alive]/;
  s/("Sheriff": \{"Is": \[)"Prop"/\1"Character"/'
finds trap "kills 'Sheriff'"
