# Screenshots, and playing without a display, a sound device or readable assets.
source tests/support/program.sh
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER XDG_RUNTIME_DIR
export SDL_AUDIODRIVER=dummy

mkdir -p yard/assets
cat >yard/game.json <<'JSON'
{"Classes": {"Statue": {"Asset": "statue"}}, "Levels": {"Yard": {"Map": ["....", "...."],
 "Script": "yard.blox", "Objects": [{"Class": "Player", "At": [0, 0]}, {"Class": "Statue", "At": [3, 1]}]}}}
JSON
echo '[on every 0.1] [sound "gong"]' >yard/yard.blox

plays 0 "" run yard --screenshot missing.png
has err "no picture called 'statue'"
[[ $(od -An -tu1 -j16 -N8 missing.png | xargs) == "0 0 5 0 0 0 2 208" ]] || fail "it isn't 1280 by 720"
plays 0 "walk 1,1" run yard --screenshot walked.png
! cmp -s missing.png walked.png || fail "the screenshot isn't of the last frame"
plays 1 "" run yard --screenshot nowhere/shot.png; has err "can't write 'nowhere/shot.png'"

head -c 200 missing.png >yard/assets/statue.png
echo "not a font" >yard/assets/type.ttf
echo "not a sound" >yard/assets/gong.wav
plays 0 "" run yard --screenshot damaged.png
has err "can't read the picture 'assets/statue.png'"; has err "can't read the font 'assets/type.ttf'"
same missing.png damaged.png

plays 1 "" play yard --window; has err "can't open a window"
plays 0 "" play yard; has out "New game"

# until_it_says TEXT: plays in a window until the text is on standard error, and then closes it.
until_it_says() {
  SDL_VIDEODRIVER=dummy "$questsmith" play yard --from 'Yard/%%%0' >out 2>err &
  for _ in {1..600}; do
    ! grep -qF "$1" err || break
    sleep 0.1
  done
  kill $!
  wait $! || fail "the window closed with status $?"
  has err "$1"
}
SDL_AUDIODRIVER=absent until_it_says "there is no sound device"
until_it_says "can't read the sound 'assets/gong.wav'"
