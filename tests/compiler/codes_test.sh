# Every diagnostic code has its row in the manual, and a test that names it.
set -euo pipefail
status=0
if ! tools/diagnostics-page | diff docs/diagnostics.md -; then
  echo "Run: tools/diagnostics-page > docs/diagnostics.md"
  status=1
fi
for code in $(sed -nE 's/^ *X\([A-Z_]+, "([^"]+)".*/\1/p' src/base/codes.h); do
  grep -qF "| \`$code\` |" docs/diagnostics.md || { echo "$code has no row"; status=1; }
  grep -rqE --include='*_test.*' "[\"<[ ]$code[]\">:@]|\"$code " tests || { echo "$code has no test"; status=1; }
done
exit $status
