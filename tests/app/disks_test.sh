# Folders that refuse some calls, and disks that fail in the middle of a change to several files.
source tests/support/program.sh

"${CC:-cc}" -D_DEFAULT_SOURCE -shared -fPIC "$project/tests/app/faulty_disk.c" -o faulty_disk.so
export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
EPERM=1 EIO=5 EINVAL=22 ENOSPC=28 ENOLCK=37 ENOTSUP=95

# with FAULT ARGUMENT…: runs the program on a faulty disk, and sets `status`.
with() {
  status=0
  FAULT=$1 LD_PRELOAD=$work/faulty_disk.so "$questsmith" "${@:2}" >out 2>err || status=$?
}

cp -r "$project/templates/western" before
echo "expect at(Ranch)" >before/tests/start.play
cp -r before after
exits 0 rename after Ranch Farm
(($(wc -l <out) > 3)) || fail "the rename should change several files"
fresh() { rm -rf game; cp -r before game; }

for fault in "fsync $EINVAL" "fsync $ENOTSUP" "flock $ENOLCK" "flock $ENOTSUP" "fchmod $EPERM"; do
  rm -rf saves note.txt made
  for place in "--saves saves --profile Ada" "--note note.txt"; do
    with "$fault 1 999" run cat $place <<<$'save 1\nmove Walk to the orchard\nsave 1'
    ((status == 0)) || fail "saving fails with $fault"
    plays 0 "load 1; expect at(Orchard)" run cat $place
  done
  with "$fault 1 999" new made
  ((status == 0)) || fail "new fails with $fault"
  fresh
  with "$fault 1 999" rename game Ranch Farm
  ((status == 0)) && diff -r after game || fail "rename fails with $fault"
done

# Each call in turn fails: once, or from then on.
for fault in "write $ENOSPC" "fsync $EIO" "rename $EIO"; do
  for more in 0 999; do
    for ((first = 1; ; first++)); do
      fresh
      with "$fault $first $((first + more))" rename game Ranch Farm
      ((status != 0)) || break
      ((status == 1)) || fail "status $status with $fault at call $first"
      has err "Nothing was changed."
      diff -r before game || fail "files were changed with $fault at call $first"
    done
    ((first > 3)) && diff -r after game || fail "a rename seemed to work with $fault at call $first"
  done
done
