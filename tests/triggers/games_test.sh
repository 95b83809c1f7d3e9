# The western and its template play to their wins, with no warning.
source tests/support/program.sh

exits 0 test "$project/examples/western"
lacks err warning

exits 0 new ranch --template western
exits 0 test ranch
lacks err warning
