// inkjs.cjs STORY.ink: prints the hash of a walk, the seconds for a choice, and those for a load.
// inkjs.cjs STORY.ink --first: after that, prints the seconds for this process's first load.
const { readFileSync, writeFileSync } = require("node:fs");
const { Compiler, Story } = require("inkjs/full");

function walk(story, choices, see) {
  for (let random = 1; choices > 0; choices--) {
    while (story.canContinue) see(story.Continue().trim());
    const options = story.currentChoices;
    for (const option of options) see(option.text);
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    story.ChooseChoiceIndex((random >>> 16) % options.length);
  }
}

// process.cpuUsage counts the threads that compile and collect garbage too, so where the clock on
// the wall shows less, that counts.
function timeOf(rounds, work) {
  let least = Infinity;
  for (let round = 0; round < rounds; round++) {
    const [usage, start] = [process.cpuUsage(), performance.now()];
    work();
    const { user, system } = process.cpuUsage(usage);
    least = Math.min(least, (user + system) / 1e6, (performance.now() - start) / 1e3);
  }
  return least;
}

function compare(compiled) {
  const story = new Story(compiled);
  let hash = 0;
  walk(story, 20000, (text) => {
    for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  });
  const choice = timeOf(9, () => walk(story, 2000, () => {})) / 2000;
  const load = timeOf(9, () => new Story(compiled));
  console.log(hash, choice, load);
}

const [path, first] = process.argv.slice(2);
if (first) {
  const compiled = readFileSync(`${path}.json`, "utf8");
  console.log(timeOf(1, () => new Story(compiled)));
} else {
  const compiled = new Compiler(readFileSync(path, "utf8")).Compile().ToJson();
  writeFileSync(`${path}.json`, compiled);
  compare(compiled);
}
