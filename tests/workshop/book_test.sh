# The book, and Quick Smith's own recipe files.
source tests/support/program.sh

# 0 is split, and 1 carved. 3 leaves the by-product 9. 5 has two recipes, and melts down into 4
# again. 7 and 8 are made only from each other.
recipe() {
  echo "{\"interactionType\": $1, \"worktopType\": $2, \"craftingTime\": $3, \"itemAvaliable\": true,"
  echo " \"inputs\": [$4], \"outputs\": [$5]}"
}
cat >recipes.json <<END
{"recipes": [$(recipe 1 0 1.0 0 "1, 1"), $(recipe 1 0 2.0 1 2), $(recipe 0 1 5.0 3 "9, 4"),
             $(recipe 1 2 9.0 "4, 4" 5), $(recipe 1 2 2.5 4 5), $(recipe 0 1 1.0 5 4),
             $(recipe 1 2 1.0 "5, 2, 2, 2" 6), $(recipe 1 2 1.0 7 8), $(recipe 1 2 1.0 8 7)],
 "worktopItems": [{"type": 1, "itemIDs": [3, 5]}]}
END
entry() { json ".[0].recipes[] | select(.item == \"$1\") | $2"; }

exits 0 book recipes.json --json
json '[.[0].recipes[].item] | sort == ["Item 6", "Item 9"]'
entry "Item 6" '[.raw[] | [.item, .count]] == [["Item 0", 2], ["Item 3", 1]]'
entry "Item 6" '[.steps[] | [.outputs[-1], .times]] ==
  [["Item 1", 2], ["Item 2", 3], ["Item 4", 1], ["Item 5", 1], ["Item 6", 1]]'
entry "Item 6" '[.left_over[] | [.item, .count]] == [["Item 1", 1], ["Item 9", 1]]'
entry "Item 6" '[.other_recipes[].inputs] == [["Item 4", "Item 4"], ["Item 5"]]'
json '[.[0].other_recipes[].outputs[0]] == ["Item 8", "Item 7"]'
json '[.[0].worktops[] | [.name, .spots, .accepts]] ==
  [["Worktop 0", 1, null], ["Worktop 1", 1, ["Item 3", "Item 5"]], ["Worktop 2", 4, null]]'
same err /dev/null

# Orders make the entries, and their parts choose the recipe.
cat >game.json <<'END'
{"Include": ["recipes.json"], "Title": "<b>*Bold*</b>",
 "Orders": [{"Item": 5, "Parts": [4, 4], "Price": 2.5, "From Day": 3}, {"Item": 8}]}
END
exits 0 book game.json
has out '# &lt;b>\*Bold\*&lt;/b>'
has out "### Item 5 (2 Item 4)"; has out "Sells for 2.5, from day 3."
has out "1. Put Item 3 on the Worktop 1 and wait for 5 s, to get Item 9 and Item 4. Do this 2 times."
has out "2. Put 2 Item 4 on the Worktop 2 and work for 9 s, to get Item 5."
has out "Left over: 2 Item 9."; has out "No way to make this is known."

exits 0 book "$project/examples/smithy"
has out "## Worktops"; has out "the run is lost"; has out "| Keyboard | Second keys | Controller |"
lacks out "No way to make this"
exits 2 book cat; has err "no 'Recipes'"

sed 's/2\.5/-2.5/' recipes.json >bad.json
exits 2 book bad.json; has err "bad.json:6:"; has err "can't be negative"
