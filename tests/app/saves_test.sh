# Profiles and notes.
source tests/support/program.sh
ladder="move Walk to the orchard; interact Search the long grass"
has_ladder="expect has(Ladder) and at(Orchard)"

exits 0 profiles cat create " Zoë"
exits 1 profiles cat create $'ZOE\u0308'; has err "already a profile named 'Zoë'"
exits 0 profiles cat create ../Al
exits 2 profiles cat create " "
plays 0 "$ladder; save 2" run cat --profile zoë
plays 0 "load 2; $has_ladder" run cat --profile Zoë
plays 1 "load 2" run cat --profile ../Al; has err "empty"
exits 0 profiles cat delete ../al
exits 1 profiles cat delete ../al
exits 0 profiles cat --json
json '.[0].profiles | length == 1 and .[0].name == "Zoë" and .[0].slots["2"].location == "Orchard"'
profile=$(jq -r '.profiles[0].file' out)
[[ $profile == "$XDG_DATA_HOME"/questsmith/* ]] || fail "the profile is at $profile"
zoe=(run cat --profile Zoë)

# A full disk. The limit applies to files, so the output goes through a pipe.
cp "$profile" before
(ulimit -f 0; "$questsmith" "${zoe[@]}" <<<"save 2" 2>&1 && echo saved) | cat >out || true
has out "File too large"; lacks out saved; same "$profile" before

# Kills, while saving as fast as it can.
for delay in 0.1 0.13 0.17 0.2 0.23; do
  { yes "save 1" | timeout --foreground -s KILL $delay "$questsmith" "${zoe[@]}" >/dev/null; } || true
  plays 0 "load 2; $has_ladder" "${zoe[@]}"
done

# Three copies at once, each reading back what it has just written.
copies=()
for slot in 1 2 3; do
  for _ in {1..15}; do
    printf '%s\n' "move Walk to the orchard" "save $slot" "load $slot" "expect at(Orchard)" \
      "move Go back" "save $slot" "load $slot" "expect at(Mill Yard)"
  done >$slot.play
  "$questsmith" run cat $slot.play --saves together >/dev/null & copies+=($!)
  "$questsmith" run cat $slot.play --note together.txt >/dev/null & copies+=($!)
done
for copy in "${copies[@]}"; do wait "$copy" || fail "a copy lost a save"; done
(($(wc -l <together.txt) == 90)) || fail "the note lost lines"

# What a later version adds is kept, and a later format is left alone.
jq '.best_day = 7' before >"$profile"
plays 0 "save 1" "${zoe[@]}"; has "$profile" '"best_day":7'
jq '.format = 2' before | tee newer >"$profile"
plays 1 "save 1" "${zoe[@]}"; has err "format 2"; same "$profile" newer

head -c 100 before | tee damaged >"$profile"
plays 1 "load 2" "${zoe[@]}"; has err "damaged"; same "$profile" damaged
exits 1 profiles cat; has err "damaged"
plays 0 "save 1" "${zoe[@]}"; has err "damaged"; same "$profile.damaged-1" damaged

# Edits, a new title and a move keep the saves. Another game has its own.
cp before "$profile"
sed -i 's/The Miller.s Cat/Puss/; s/Orchard/Grove/g; s/"Credits"/"Renamed": {"Orchard": "Grove"}, &/' cat/game.json
plays 0 "load 2; expect at(Grove) and has(Ladder)" "${zoe[@]}"
mv cat puss; sed -i 's/Ladder/Steps/g' puss/game.json
plays 0 "load 2; expect not has(Steps)" run puss --profile Zoë --json
json 'any(.event == "warning" and .code == "save-dropped" and (.text | contains("Ladder")))'
cp -r "$project/templates/story" other; sed -i 's/The Miller.s Cat/Other/' other/game.json
plays 1 "load 2" run other --profile Zoë; has err "empty"

cp -r "$project/tests/formats/1/story" old

printf '\xef\xbb\xbfOLD&Cave/%%%%%%0&&\r\nshopping: caf\xe9\r\nOLDER&x&y&z' | tee expected >real.txt
chmod 600 real.txt; ln -s real.txt note.txt
plays 0 "load 1; expect at(Cave); save 3" run old --note note.txt
printf '\r\nOLD&Cave/%%%%%%0&&Cave/%%%%%%0\r\n' >>expected; same real.txt expected
[[ -L note.txt && $(stat -c %a real.txt) == 600 ]] || fail "the note's link or permissions changed"
plays 1 "load 2" run old --note note.txt; has err "empty"
(ulimit -f 0; "$questsmith" run old --note note.txt <<<"save 1" 2>&1) | cat >out || true
has out "File too large"; same real.txt expected
iconv -t UTF-16 <<<"OLD&&&" | tee expected >wide.txt
plays 1 "save 1" run old --note wide.txt; has err "UTF-16"; same wide.txt expected
sed -i 's/"Title"/"Variables": {"gold": 0}, &/; s/~Lit!~/~Lit!,gold=2~/' old/game.json
plays 1 "interact Light the lamp; save 1" run old --note new.txt; has err "variable"
[[ ! -e new.txt ]] || fail "a refused save wrote the note"
