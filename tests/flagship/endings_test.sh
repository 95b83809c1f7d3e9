# The flagship plays to each of its endings with no warning, and says what to do at every step.
source tests/support/program.sh
game=$project/examples/flagship

exits 0 test "$game"
lacks err warning

for script in "$game"/tests/*.play; do
  sed '/^[a-z]/a state' "$script" >looking.play
  exits 0 run "$game" looking.play --json
  cat out >>all
done
mv all out
json 'map(select(.event == "ending").title) | unique | length == 5'

# Only the last scene, in which the player has no control, goes without a goal.
json 'map(select(.event == "state" and .description == "") | [.location, .items])
      | all(.[0] == "Mercy" and (.[1] | index("Clapper") | not) and (.[1] | index("Ledger")))'
