# What `balance` makes of runs that don't simply win or lose, and that it reports days as they come.
source tests/support/program.sh

exits 0 new shop --template workshop
vary() { jq "$2" <(grep -v '^ *//' shop/game.json) >"$1.json"; }
endless='.Days = {"Customers": 1, "Patience": 100} | .["End Game Dictionary"].Ruin = "" | .Scripts = ["s.blox"]'

# The story ends on day 2, for better or worse, with the day's work done.
vary story "$endless"
for ending in "WIN Open for Business" Ruin; do
  echo "[on day end] [require day = 2] [result \"~~~$ending\"]" >s.blox
  exits 0 balance story.json --runs 3 --json
  json '.[0] | (.days | map(.survive)) == [1, 1] and .last_day_won == 2'
  json ".[0].endings == [{title: \"$ending\", runs: 3, day: 2}]"
done

# Runs that win early drop out, and the rest go on.
echo '[on day start] [require random(1, 2) = 1] [result "~~~WIN Open for Business"]' >s.blox
exits 0 balance story.json --days 2 --json
json '.[0] | (.days | map(.survive)) == [1, 1] and .endings[0].runs > 5'

# An ending that loses in mid-day is a loss. `run` says which seeds have it on the first day.
echo '[on day start] [require random(1, 3) > 1] [result "~~~Ruin"]' >s.blox
spared=0
for seed in {1..10}; do
  plays 0 open run story.json --seed "$seed"
  grep -q Ruin out || spared=$((spared + 1))
done
exits 0 balance story.json --runs 10 --json
json ".[0] | .days[0].survive == $spared / 10 and .last_day_won > (.typical_day_won // 0)"
exits 0 balance story.json --runs 10; has out "That run was lucky"

vary shut '.Days.Requires = "coins > 99"'
exits 0 balance shut.json --runs 2 --json
json '.[0] | .closed_day == 1 and (.why_closed | contains("coins > 99")) and .last_day_won == null'
json '.[0].days | length == 3 and all(.survive == null and .survive_if_open == 1)'
exits 0 balance shut.json --runs 2; has out "couldn't open the shop on day 1"; lacks out "100%"

# More runs than are played side by side.
exits 0 balance shop --runs 21 --days 2 --progress
json '.[-1] | .runs == 21 and .pending == null and (.days | map(.survive)) == [1, 1]'
json '.[:2] | map([.pending, (.days | length)]) == [[true, 1], [true, 2]]'

printf 'open\n\nexpect day = 2\n' >shop/tests/wrong.play
exits 1 test shop --json
json '.[0].scripts | map(.passed) == [true, true, false] and .[2].file == "tests/wrong.play" and .[2].line == 3'
