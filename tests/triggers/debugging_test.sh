# What a designer is told about triggers: --trace, select, run-time errors and runaways.
source tests/support/program.sh

mkdir game
cat >game/game.json <<'JSON'
{"Variables": {"gold": 2, "rings": 0},
 "Levels": {"Hall": {"Map": ["...."], "Script": "hall.blox", "Objects":
   [{"Name": "Bell", "At": [3, 0], "Asset": "bell", "Variables": {"size": 4}}]}}}
JSON
cat >game/hall.blox <<'BLOX'
[name Ring] [on use Bell] [require Self.size > 1] [require gold >= Self.size] [once]
    [run Echo] [wait 1] [say "Done."]
[name Echo] [say "Dong."]
[on signal pay] [add 5 to gold]
[on signal split] [say "a"] [set gold to gold / rings]
[name Ping] [run Pong]
[name Pong] [run Ping]
[name Tick] [on change rings] [require rings > 0] [run Echo] [set rings to 0]
[name Tock] [on change rings] [on signal ring] [require rings = 0] [set rings to 1]
[name Opener] [on signal loop] [run Ping]
[name Caller] [on signal spin] [run Spin]
[name Spin] [while 1] [end]
BLOX

plays 0 'touch Bell; signal pay; touch Bell; wait 2; touch Bell' run game --trace
has out 'hall.blox:1:51: trace: Ring: not started by [on use Bell] with Self = Bell: stopped by [require gold >= Self.size], where gold is 2 and Self.size is 4'
has out 'Ring: started by [on use Bell] with Self = Bell'
has out 'Echo: started by [run] in Ring'
has out 'hall.blox:2:16: trace: Ring: waits'
has out 'Ring: not started by [on use Bell] with Self = Bell: it is disabled'

plays 0 'touch Bell' run game --json
json 'map(select(.event == "trace")) == []'

plays 0 'select $b*' run game --json
json '.[0].objects | length == 1 and
  (.[0] | .name == "Bell" and .x == 3.5 and .y == 0.5 and .asset == "bell" and .variables.size == 4)'

plays 1 'signal split; print gold' run game --json
json '.[1] | .code == "division-by-zero" and .line == 5 and .column == 29'
json '.[2].value == 0'

plays 1 'signal loop; signal ring; signal spin; signal pay; print gold' run game --json
json 'map(select(.code == "runaway").text) |
  (.[0] | endswith(": Ping -> Pong -> Ping")) and (.[1] | contains("Tick") and contains("Tock")) and
  (.[2] | endswith(": Spin"))'
json '.[-1].value == 7'
