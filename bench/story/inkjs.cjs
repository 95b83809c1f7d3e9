// Prints the hash of a walk, the seconds for one choice, and the seconds for one load.
const { Compiler, Story } = require("inkjs/full");

const source = require("node:fs").readFileSync(process.argv[2], "utf8");
const compiled = new Compiler(source).Compile().ToJson();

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
function timeOf(work) {
  let least = Infinity;
  for (let round = 0; round < 9; round++) {
    const [usage, start] = [process.cpuUsage(), performance.now()];
    work();
    const { user, system } = process.cpuUsage(usage);
    least = Math.min(least, (user + system) / 1e6, (performance.now() - start) / 1e3);
  }
  return least;
}

const story = new Story(compiled);
let hash = 0;
walk(story, 20000, (text) => {
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
});
const choice = timeOf(() => walk(story, 2000, () => {})) / 2000;
const load = timeOf(() => new Story(compiled));
console.log(hash, choice, load);
