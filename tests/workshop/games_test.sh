# The smithy and the template pass their scripts, and `balance` tells the truth.
source tests/support/program.sh

exits 0 test "$project/examples/smithy"; has out "2 passed, 0 failed"
exits 0 new shop --template workshop
exits 0 test shop; has out "2 passed, 0 failed"

exits 0 balance "$project/examples/smithy" --runs 1 --json --replay won.play
json '.[0] | .last_day_won == 10 and .first_impossible_day == null and (.days | length) == 10'
json '.[0].days | all(.work < .bot_time and .bot_time < .time and .survive == 1)'
echo "expect ending WIN Master Smith" >>won.play
exits 0 run "$project/examples/smithy" won.play --seed 1

# Without a last day, the customers outgrow any player.
sed -i 's/"Last": 3,//' shop/game.json
exits 0 balance shop --runs 2 --json
json '.[0] | .last_day_won >= 3 and .first_impossible_day > .last_day_won'
json '.[0] | .days[.first_impossible_day - 1] | .work > .time and .survive == 0'
exits 0 balance shop --runs 2; has out "is the first that one player can't win"

# The day is long enough, but the first sword takes 7 seconds.
jq '.Days = {"Customers": 3, "Patience": 3, "Gap": 100} | del(.Upgrades)' <(grep -v '^ *//' shop/game.json) >hasty.json
exits 0 balance hasty.json --runs 1; has out "Day 1 is the first"; has out "the first customer gives up"

# Customers whom a trigger may send away prove nothing, but their work is still shown.
jq '.Scripts = ["shoo.blox"]' hasty.json >shoo.json
echo '[on signal shoo] [remove Customer]' >shoo.blox
exits 0 balance shoo.json --runs 1 --json
json '.[0] | .first_impossible_day == null and .days[0].work >= 7'

# The only way in is from a level, which the bot doesn't explore. Elsewhere it would be locked out.
jq '.["Starting Position"] = "Lane" | .Levels.Lane = {"Map": ["."]} | .Scripts = ["lane.blox"] |
    .Levels.Shop |= (.Objects[0].At = [1, 7] | .Areas.Hearth = [5, 3, 1, 1])' \
  <(grep -v '^ *//' shop/game.json) >lane.json
echo '[on signal in] [result "~~~Shop@Hearth"]' >lane.blox
exits 0 balance lane.json --runs 1 --days 2 --json; json '.[0] | .last_day_won == 2 and .replay == null'

# Ten thousand patient customers a day outlast any limit. What was won before it still counts.
jq '.Days = {"Customers": 1, "Patience": 1000000, "Gap": 0, "Multipliers": {"Customers": 10000}}' \
  <(grep -v '^ *//' shop/game.json) >crowd.json
exits 0 balance crowd.json --days 3 --time 3 --json
json '.[0] | .stopped == "time" and .runs == 20 and .last_day_won == 1 and .replay != null'
json '.[0].days | map(.survive) == [1, null]'
exits 0 balance crowd.json --days 3 --memory 2
has out "It stopped early, at its limit of memory"
exits 0 balance shop --runs 1 --days 1 --json; json '.[0].stopped == null'
exits 2 balance shop --time 0; has err "--time needs"
exits 2 balance shop --memory 0; has err "--memory needs"

exits 2 balance cat; has err "no 'Days'"
exits 2 balance shop --runs 0; has err "--runs goes from 1"
