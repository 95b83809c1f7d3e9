# The tables of the state's members (src/runtime/members.h): a row that leaves something unsaid
# doesn't compile, and what the rows say agrees with the snapshots and with the checker's slots.
set -euo pipefail

fail() { echo "FAILED: $*" && exit 1; }

compiles() {
  "${CC:-cc}" -std=c17 -fsyntax-only -Isrc -Iinclude -Werror=implicit-function-declaration -xc - \
    2>/dev/null <<END
#include "runtime/state.h"
#define TRIAL_MEMBERS(X) X($1)
STATE_OWNER(Trial, TRIAL_MEMBERS);
void copy(qs_Play *play, Trial *to, const Trial *from) { TRIAL_MEMBERS(COPY_MEMBER); }
END
}

compiles 'int, n, PLAIN, SAVED("n"), HELD(SLOT_FACT)' || fail "a whole row doesn't compile"
for row in 'int, n, PLAIN, SAVED("n")' 'int, n, PLAIN, , HELD(SLOT_FACT)' \
  'int, n, PLAIN, SAVED(""), BY_MEMBERS' 'int, n, PLAIN, SAVED("n"), HELD()' \
  'int, n, PLAIN, SAVED("n"), UNHELD("")' 'int, n, PLAIN, HELD(SLOT_FACT), SAVED("n")' \
  'int, n, SOMEHOW, SAVED("n"), BY_MEMBERS' 'int, n, CUSTOM, SAVED("n"), BY_MEMBERS'; do
  ! compiles "$row" || fail "this row compiles: $row"
done

mapfile -t tables < <(grep -rlE '^STATE_(RECORD|OWNER)\(' src/runtime)

# Once to write it, and once to read it.
for key in $(grep -hoE 'SAVED\([^)]*\)' "${tables[@]}" | grep -oE '"[^"]*"' | sort -u); do
  (($(cat src/runtime/snapshot/*.c | grep -cF "$key") >= 2)) || fail "$key isn't saved and loaded"
done

named=$(grep -hoE '\bSLOT_[A-Z_]+' "${tables[@]}" | sort -u)
kinds=$(sed -n '/^typedef enum SlotKind/,/^} SlotKind/p' src/check/model/model.h |
  grep -oE '^ *SLOT_[A-Z_]+' | tr -d ' ' | sort -u)
diff <(echo "$named") <(echo "$kinds") || fail "the rows (<) and SlotKind (>) name different slots"
