# What a profile keeps of a workshop's runs.
source tests/support/program.sh
cp -r "$project/tests/fuzz/game" shop
day="open; take Pile; put Bench; work Bench; take Bench; work Desk; put Till"
profile() { exits 0 profiles shop --json; json ".[0].profiles[0] | $1"; }

plays 0 "use Lamp; move Work; save 1; $day; $day; open" run shop --profile Ada
profile '.day == 3 and .best_day == 3 and .slots.autosave.day == 3 and .slots["1"].day == 1'
exits 0 profiles shop; has out "best day  3"; has out "Day 3, Shop"
plays 0 "2; print coins; $day" play shop --profile Ada
has out "Continue (Day 3, Shop"; has out "Ada (Best day 3)"; has out "10"
profile '.day == 4 and .best_day == 4'

plays 0 "load 1; open; wait 30; undo; load 1" play shop --profile Ada
has out "Out of patience"; has out "1. Start again"; lacks out "Load a save"; has out "The run is lost"
profile '.day == null and .best_day == 4 and .slots == {}'

plays 0 "use Lamp; move Work; save 2; open; wait 30" run shop --profile Ada
profile '.best_day == 4 and .slots == {}'

# Only the lost run's saves go, even if it was come back to by undo.
plays 0 "use Lamp; move Work; save 1" run shop --profile Ada
plays 0 "use Lamp; move Work; save 2; load 1; undo; open; wait 30; load 1; expect day = 1" run shop --profile Ada
profile '.slots | keys == ["1"]'
plays 0 "use Lamp; move Work; save 2; 4; menu; 1; 0; 0; open; wait 30" play shop --profile Ada
has out "its saves are erased"; has out "Load a save"; profile '.slots | keys == ["1"]'

plays 0 "use Lamp; move Work; book; 2; 0; menu; 6" play shop --profile Ada
has out "You will need: 1 Log from the Pile."; has out "Patience: "; lacks out "Controls"

sed 's/"Days": {/&"Last": 1, "Won": "~~~WIN", /' shop/game.json >shop/short.json
plays 0 "use Lamp; move Work; $day; expect ending WIN" run shop/short.json --saves short
exits 0 profiles shop/short.json --saves short --json; json '.[0].profiles[0].best_day == 1'

touch blocked
plays 1 "use Lamp; move Work; $day" run shop --saves blocked; has err "the day wasn't saved"
