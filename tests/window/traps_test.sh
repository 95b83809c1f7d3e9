# A trap in a level, from the checker's search to its scene and its picture.
source tests/support/program.sh
unset DISPLAY WAYLAND_DISPLAY

# level NAME MAP OBJECTS AREAS SCRIPT
level() {
  mkdir "$1"
  echo '{"Starting Position": "Hall", "End Game Dictionary": {"WIN": ""}, "Levels": {"Hall": {
    "Map": '"$2"', "Objects": [{"Class": "Player", "At": [1, 2]}, '"$3"'], "Areas": '"$4"',
    "Script": "hall.blox"}}}' >"$1/game.json"
  echo "$5" >"$1/hall.blox"
}

# The first trap is stuck, has a route that can be walked, and passes this jq test of its scene.
scene() {
  json '[.[0].findings[] | select(.code == "trap")][0] | .trap == "stuck" and .endings == [] and
    (.scene | .level == "Hall" and .route[0] == [1, 2]
      and ([.route[:-1], .route[1:]] | transpose | all(transpose | all(.[0] - .[1] | fabs <= 1)))
      and ('"$1"'))'
}

has_picture() {
  [[ -s $1/trap-1.play && $(head -c 4 "$1/trap-1.png" | tail -c 3) == PNG ]] || fail "no picture in $1"
  [[ ! -e $1/walkthrough.png ]] || fail "the walkthrough has a picture"
}

level gate '["###########", "#....#....#", "#.........#", "#....#....#", "###########"]' \
  '{"Name": "Gate", "Asset": "door", "At": [5, 2], "Solid": false},
   {"Name": "Exit", "Asset": "coin", "At": [1, 1]}' '{}' \
  '[on use Gate] [set solid of Gate to 1]
[on use Exit] [result "~~~WIN"]'
exits 1 check gate --json --replays gate-replays
scene '.culprits == [[5, 2]] and .route[-1][0] >= 5 and .dead_tiles == []
  and (.out_of_reach - [[5, 2]] | sort) == [range(1; 5) as $x | range(1; 4) | [$x, .]]'
has_picture gate-replays

# Along the walls the crate is lost; in the middle row it can still be pushed to the plate.
level crate '["#######", "#.....#", "#.....#", "#.....#", "#######"]' \
  '{"Name": "Box", "Asset": "crate", "Pushable": true, "At": [3, 2]}' '{"Plate": [4, 2, 1, 1]}' \
  '[on enter @Plate by Box] [result "~~~WIN"]'
exits 1 check crate --json --replays crate-replays
scene '(.culprits | length) == 1 and .culprits - .dead_tiles == []
  and [[3, 1], [3, 3]] - .dead_tiles == []
  and (.dead_tiles | any(. == [2, 2] or . == [3, 2] or . == [4, 2]) | not)'
has_picture crate-replays
