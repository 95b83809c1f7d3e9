# `questsmith rename`, on files.
source tests/support/program.sh

plays 0 'move Walk to the orchard; interact Search the long grass; save 1' run cat --saves saves
exits 0 rename cat Ladder 'Rope ladder'
has out "Renamed the item 'Ladder' to 'Rope ladder'"
has out cat/tests/win.play
has cat/game.json 'You trip over a ladder.~Rope ladder~~'
exits 0 rename cat Orchard Garden
exits 0 test cat
plays 0 'load 1; expect has(Rope ladder) and at(Garden)' run cat --saves saves
lacks err warning

# A refusal changes nothing, even one that comes after the drafts have been made.
cp -r cat before
for name in Kitchen 'A~B'; do
  exits 1 rename cat Loft "$name"
  has err 'Nothing was changed'
done
exits 2 rename cat Loft Attic --kind room
exits 1 rename cat Loft Attic --kind item
diff -r before cat || fail "a refused rename changed a file"

# A link that leads out of the game's folder is never written through.
echo 'use Sardine' >outside.play
ln -s "$PWD/outside.play" cat/tests/linked.play
exits 0 rename cat Sardine Herring
has outside.play Sardine

# Text is a craft item's name where it is compared with what a customer wants, and only there.
cp -r "$project/tests/formats/1/whole" ferry
cat >>ferry/parts/yard.blox <<'BLOX'
[on true any(Customer,wants="Paddle")] [require "Paddle" = Customer.wants and weather != "Log"]
BLOX
echo 'expect Customer.wants != "Paddle"' >ferry/tests/asked.play
exits 0 rename ferry Paddle 'Long oar'
exits 0 rename ferry Log Trunk
has ferry/parts/yard.blox 'wants="Long oar")] [require "Long oar" = Customer.wants and weather != "Log"]'
has ferry/tests/asked.play '!= "Long oar"'
