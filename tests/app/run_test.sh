# `run` and `map`.
source tests/support/program.sh

exits 0 run cat cat/tests/win.play --json
json '.[0] == {event: "message", text: "The miller is in no mood to work."}'
json '.[-2] | .event == "ending" and .title == "WIN Home for Supper" and .win'
json '.[-1].event == "credits"'
mv out clean
exits 0 run cat cat/tests/win.play; has out "*** WIN Home for Supper ***"

{ printf '\xef\xbb\xbf'; sed 's/$/\r/' cat/tests/win.play; } >windows.play
tr '\n' '\r' <cat/tests/win.play | head -c -1 >mac.play
for script in windows.play mac.play; do
  exits 0 run cat $script --json; same out clean
done
iconv -t UTF-16 cat/tests/win.play >wide.play
exits 2 run cat wide.play; has err "UTF-16"
exits 2 run cat missing.play; has err "missing.play"
exits 2 run cat cat; has err "directory"

printf '# one\r\n\r\nmove Caf\xe9 \e[2J\r\nstate\r\n' >cat/tests/latin.play
exits 1 run cat cat/tests/latin.play --json
iconv -f UTF-8 out >/dev/null || fail "the JSON isn't UTF-8"
json '.[-1] | .event == "error" and .file == "tests/latin.play" and .line == 3'
has err "cat/tests/latin.play:3:1: error["; lacks err $'\e'

plays 0 "try move Fly; print 5 / 2; print \"a\"; move Walk to the orchard; state" run cat --json
json '.[2].event == "refused" and .[3].value == 2.5 and .[4].value == "a"'
json '.[-1] | del(.hash, .description) == {event: "state", location: "Orchard", previous: "Mill Yard",
  ending: null, items: [], checkpoints: [], percent: 0, save: "Orchard/Mill Yard%%%0", variables: {},
  options: {move: ["Go back"], interact: ["Search the long grass"], use: [], choose: []}, tick: 0}'
plays 1 "print 1 / 0; print 7" run cat --json
json 'any(.code == "division-by-zero") and .[-1].value == 7'
plays 0 "expect at(Loft) and has(Sardine)" run cat --from "Loft/Kitchen%Sardine%%0"; lacks out "no mood"
plays 2 "state" run cat --from "Moon/%%%0"; has err "error[bad-save]"
plays 0 "print random(1, 1000000)" run cat; mv out first
plays 0 "print random(1, 1000000)" run cat --seed 1; same out first
plays 0 "print random(1, 1000000)" run cat --seed 2; ! cmp -s out first || fail "the seed is ignored"
plays 0 "save 1; load 1" run cat
[[ ! -e data ]] || fail "slots weren't kept in memory"

coproc talk { "$questsmith" run cat --json; }
echo "print 6 * 7" >&"${talk[1]}"
for _ in 1 2 3; do read -rt 20 answer <&"${talk[0]}" || fail "no answer before the input ended"; done
[[ $answer == *42* ]] || fail "the answer was $answer"
exec {talk[1]}>&-
wait

cat >odd.json <<'GAME'
{"Title": "A \"title\"\\", "Intro Messages": "a\u001b[2Jb\u009bc\u202ed\u007f", "\u001b]0;x": 1,
 "End Game Dictionary": {"WIN <b>&amp;": ""},
 "Conversations": {"Hub": {"Description": "Well?", "Options": {"Again": "~~~Hub", "Bye": "~~~WIN <b>&amp;"}}},
 "Location Dictionary": {
  "Back\\slash \"x\"": {"Description": "", "Move": {"\\N\"]; }": "~~~Two"}},
  "Two": {"Description": "", "Move": {"Back": "~~~Previous"},
          "Interact": {"Ask": {"Description": "Sure?", "Options": {"Yes": "~~~Hub", "No": ""}}}}}}
GAME
for flags in "" --json; do
  plays 0 state run odd.json $flags
  for control in $'\e' $'\x7f' $'\u009b' $'\u202e'; do lacks out "$control"; lacks err "$control"; done
done
json '.[0].text == "a\u001b[2Jb\u009bc\u202ed\u007f"'

exits 0 map odd.json --json
json '.[0] | .nodes as $n | [.edges[] | [$n[.from].kind, .label, $n[.to].kind]] | sort == ([
  ["start", "", "location"], ["location", "\\N\"]; }", "location"], ["location", "Back", "previous"],
  ["location", "Ask", "choice"], ["choice", "Yes", "conversation"], ["choice", "No", "choice"],
  ["conversation", "Again", "conversation"], ["conversation", "Bye", "ending"]] | sort)'
exits 0 map odd.json
dot -Tjson out >drawn; mv drawn out
json '[.. | .text? // empty] | contains(["Back\\slash \"x\"", "\\N\"]; }", "WIN <b>&amp;", "A \"title\"\\"])'

{ echo '```json'; cat cat/game.json; echo '```'; } >fenced.json
exits 2 run fenced.json; has err "fenced.json:1:1: error[json-syntax]: this Markdown fence"
mkdir inside; echo '{}' >secret.json; ln -s ../secret.json inside/link.json
echo '{"Include": ["link.json"], "Location Dictionary": {"A": {}}}' >inside/game.json
exits 2 run inside; has err "error[file-outside]"
truncate -s 257M huge.json
exits 2 run huge.json; has err "limit of 256 MB"
