# Levels in words, and in characters on a real terminal.
source tests/support/program.sh
term() { tmux -u -f /dev/null -S "$work/tmux" "$@"; }
trap 'term kill-server; rm -rf "$work"' EXIT
sees() {
  for _ in {1..600}; do
    term capture-pane -p >out
    grep -qE -- "$1" out && return
    sleep 0.03
  done
  fail "the screen never showed: $1"
}

mkdir shop
cat >shop/game.json <<'JSON'
{"Craft Items": [{"Name": "Log"}, {"Name": "Plank"}],
 "Worktops": [{"Name": "Woodpile", "Gives": "Log"}, {"Name": "Bench"},
              {"Name": "OrderCounter", "Role": "order"}, {"Name": "SellCounter", "Role": "sell"}],
 "Recipes": [{"worktopType": "Bench", "interactionType": "interact", "craftingTime": 2,
              "inputs": ["Log"], "outputs": ["Plank"]}],
 "Orders": [{"Item": "Plank", "Price": 2}], "Days": {"Customers": 1, "Patience": 60},
 "Upgrades": [{"Name": "Saw", "Speed": 2, "Price": 9}],
 "Levels": {"Shop": {"Map": ["......", "......", "##..##"], "Script": "shop.blox",
   "Areas": {"Door": [2, 2, 2, 1]},
   "Objects": [{"Class": "Player", "At": [0, 1]}, {"Name": "Fern", "At": [1, 1]},
     {"Name": "Ghost", "At": [3, 1], "Visible": false}, {"Name": "Bell", "At": [5, 1]},
     {"Class": "Woodpile", "At": [0, 0]}, {"Class": "Bench", "At": [1, 0]},
     {"Class": "OrderCounter", "At": [2, 0]}, {"Class": "SellCounter", "At": [3, 0]}]}}}
JSON
echo '[on use Bell] [say "Ding."] [set control of Player to 0]' >shop/shop.blox

plays 0 '1; open; work OrderCounter; take Woodpile; put Bench; work Bench for 1; take Woodpile; touch Bell' \
  play shop --plain
has out "You are at 0,1, with health 3."
has out "Steps to a wall: 1 north, 5 east, 0 south, 0 west."
has out "Area @Door: 2 east and 1 south."
has out "To buy: Saw for 9."
has out "Bench (Log, 50%): 1 east and 1 north."
has out "with health 3 (Log)."
has out "Waiting: Plank ("
has out "you can only watch"
lacks out Ghost
[[ $(grep -m2 -oE '^(Bell|Fern)' out | xargs) == "Bell Fern" ]] || fail "scenery isn't listed last"

term new-session -d -x 80 -y 24 "'$questsmith' play shop --terminal --saves screen"
sees "New game"
term send-keys Enter
sees "WoBeOCSC· ·  .*You ♥3 0,1"
sees "@ Fe· · · Be"
sees "████::::████"
term send-keys F
sees "Served: 0 of 1"
term send-keys F
sees "Nothing is made at the Woodpile\."
term send-keys Q
sees "You ♥3 \(Log\)"
lacks out "Nothing is made"
term send-keys Right F
sees "Put something on the Bench first\."
term send-keys Q F
sees "Bench \(Log, 50%\)"
lacks out "first."
term send-keys Right Q
sees "There is nothing on OrderCounter\."
term send-keys Right Right
sees "You ♥3 4,1"
term send-keys "walk 3,2" Enter Q
sees "Stand at a worktop first\."
term send-keys "walk 4,1" Enter
sees "You ♥3 4,1"
term send-keys E
sees "Ding\."
