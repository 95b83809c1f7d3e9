# The schema accepts every game file here, knows every top-level key, and catches mistakes.
source tests/support/program.sh

# accepts FILE…: Debian's own Python has the validator.
accepts() {
  /usr/bin/python3 -c '
import json, re, sys, jsonschema
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
for path in sys.argv[2:]:
    print(path, file=sys.stderr)
    text = re.sub(r"(?m)^\s*//.*", "", open(path).read())
    jsonschema.Draft7Validator(schema).validate(json.loads(text))
' "$project/schema/game.schema.json" "$@" 2>err
}

files=()
for game in "$project"/{examples,templates}/*/game.json; do
  includes=$(grep -v '^\s*//' "$game" | jq -r '[.Include // empty] | flatten | .[]')
  for file in game.json $includes; do
    files+=("$(dirname "$game")/$file")
  done
done
accepts "${files[@]}" || fail "the schema refuses a file"
accepts <(echo '{"Rules": {"Clocks": ["turns"], "Fair Endings": "Lost"}}') || fail "the schema refuses a rule"

keys=$(sed -n 's/^ *X([A-Z_]*, "\([^"]*\)".*/\1/p' "$project/src/compiler/game.h" | sort)
[[ $keys == "$(jq -r '.properties | del(.recipes) | keys[]' "$project/schema/game.schema.json" | sort)" ]] ||
  fail "the schema's keys aren't the compiler's"

for mistake in '{"Titel": "A"}' '{"Levels": {"A": {"Objects": [{"At": [1]}]}}}' \
  '{"Location Dictionary": {"A": {"Description": "B", "Move": {"C": {"Requiers": "D"}}}}}'; do
  ! accepts <(echo "$mistake") || fail "the schema accepts $mistake"
  has err ValidationError
done

for template in story western workshop; do
  exits 0 new $template --template $template
  has $template/game.json '"$schema": "game.schema.json"'
  same $template/game.schema.json "$project/schema/game.schema.json"
done
