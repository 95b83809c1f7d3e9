# Nobody can get stuck in the flagship, and none of it is out of reach.
source tests/support/program.sh

# The time is for a busy machine and the sanitizers.
exits 0 check "$project/examples/flagship" --json --time 220
json '.[0] | .verdict == "proved" and .findings == [] and .best_percent == 100'
