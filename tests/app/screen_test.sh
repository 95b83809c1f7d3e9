# `play` on a real terminal, which tmux provides.
source tests/support/program.sh
term() { tmux -u -f /dev/null -S "$work/tmux" "$@"; }
trap 'term kill-server; rm -rf "$work"' EXIT
press() { term send-keys "$@"; }

# eventually WHAT COMMAND…
eventually() {
  for _ in {1..600}; do
    "${@:2}" && return
    sleep 0.03
  done
  fail "never came true: $1"
}
screen_has() { term capture-pane -p >out; grep -qE -- "$1" out; }
sees() { eventually "$1" screen_has "$1"; }
screen_is() { [[ $(term display -p '#{alternate_on}#{cursor_flag}#{wrap_flag}') == "$1" ]]; }
restored() {
  eventually "the first screen is back" screen_is 011
  [[ $(stty -g <"$tty") == "$modes" ]] || fail "the terminal's modes weren't restored"
}
start() { press "sh -c 'echo \$\$ >pid; exec \"\$@\"' - '$questsmith' play $*" Enter; sees "New game"; }

PS1="ready " term new-session -d -x 80 -y 24 dash -i
press "echo \$((6 * 7))" Enter; sees 42
tty=$(term display -p '#{pane_tty}')
modes=$(stty -g <"$tty")

start cat --watch
press Enter; sees "no mood to work"
press Enter; sees "› 1  Move"
press Enter Down Enter; sees "Wasps doze"
press 2 1; sees "You trip over a ladder"
sed -i 's/Wasps doze/Bees hum/' cat/game.json; sees "Bees hum"; sees "Inventory +Ladder"
sed -i 's/~~~Loft/~~~Lofty/' cat/game.json; sees 'error\[unknown-name\]'
press 1 1; sees "Mill Yard"
sed -i 's/~~~Lofty/~~~Loft/' cat/game.json; sees "Reloaded"
press 3 1; sees "Long, wobbly"
press Enter; sees "█░+ +33%"; has out "Gone: Ladder."
press u; sees " 0%"
press ":use Ladder" Enter 1 2 2 1; sees "Ask what she likes"; lacks out "Game menu"
term resize-window -x 32 -y 12; sees "^ *for nothing|^ *strangers"
term resize-window -x 80 -y 24; sees "(─){70}"
press C-z; restored
press fg Enter; sees "Ask what she likes"
press 1 1 1 1 1 3 1 1; sees "Home for Supper"
press Enter; sees "Written by you"
press 2; restored

for signal in TERM HUP; do
  start cat; kill -$signal "$(<pid)"; restored
done
start cat; press C-c; restored

jq -n '{"Location Dictionary": {Hall: {
  Description: ("\u001b[2J" + ([range(300) | "漢字 \(.)"] | join(" "))),
  Interact: ([range(1; 41) | {"Door \(.)": "Behind door \(.)."}] | add)}}}' >long.json
start cat
press 1; sees "Start a new game\?"; press Enter; sees "Continue +Loft"
press ":move Go out" Enter; sees "Start a new game\?"; press Escape; sees "Continue +Loft"
press 2 ":save 1" Enter; sees "Saved in slot 1"
press 1 1 ":save 1" Enter; sees "Replace slot 1\?"; press 2; sees "Saved in slot 1"
press u; sees "^ *Loft"; press r; sees "^ *Mill Yard"
press q; restored

start cat --note cat.txt
press Enter Enter 1 1 q; sees "Quit without saving\?"; press q; sees "› 1  Move"
press q 2; restored

start long.json
press 1; sees "▼ more"; has out "�[2J"
press Space Space Space; sees "299"
press 2 End; sees "› 40  Door 40"; lacks out "Door 1 "
press 2 7; sees "Behind door 27"
press q; restored
