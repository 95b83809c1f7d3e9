// Recipes, as a graph and as forms.

import { seekNew, sought } from "../game/route";
import { freeName, home, itemsOf, type Spot } from "../game/spot";
import { edit, fold, model, namesOf } from "../game/store";
import { askName } from "../ui/dialogs";
import { type Arrow, type Box, Graph } from "../ui/graph";
import { Icon } from "../ui/icons";
import { KeyField, KeyFields, wordAt } from "../ui/keys";
import { Thumbnail } from "../ui/sprites";
import { define, Entries, Pictured, Reference, resolve } from "./parts";

const itemsIn = (list: Spot) => list.items.map((item) => resolve("Craft Items", item));
const worktopOf = (recipe: Spot) => resolve("Worktops", recipe.field("worktopType"));
const needsWork = (recipe: Spot) => wordAt(recipe.field("interactionType"))?.word === "interact";
const MOST_RECIPES_DRAWN = 80;

function RecipeGraph() {
  const recipes = itemsOf("Recipes").slice(0, MOST_RECIPES_DRAWN);
  const boxes = new Map<string, Box>();
  const arrows: Arrow[] = [];
  const add = (id: string, label: string, look: "class" | "craft item", recipe: Spot) => {
    const sprite = model.value.icons[look][label];
    const select = () => {
      sought.value = recipe;
    };
    boxes.set(id, {
      id,
      label,
      look: look === "class" ? "worktop" : "",
      icon: sprite && <Thumbnail sprite={sprite} />,
      select,
    });
  };
  // An item leads to the recipe that makes it, if there is one.
  for (const list of ["inputs", "outputs"]) {
    for (const recipe of recipes) {
      add(recipe.id, worktopOf(recipe), "class", recipe);
      for (const item of itemsIn(recipe.field(list))) {
        add(`item ${item}`, item, "craft item", recipe);
        arrows.push(list === "inputs" ? [`item ${item}`, recipe.id] : [recipe.id, `item ${item}`]);
      }
    }
  }
  return (
    <Graph
      label="How things are made"
      boxes={[...boxes.values()]}
      arrows={arrows}
      selected={recipes.find((recipe) => recipe.holds(sought.value))?.id}
      note={itemsOf("Recipes").length > recipes.length && `The first ${recipes.length} recipes`}
    />
  );
}

/** One on which a recipe with no inputs yet can start, and which will take whatever it is given. */
function startingWorktop(): string {
  const fit = model.value.craftingWorktops.filter(
    ({ acceptsAnything, hasRecipeWithoutInputs }) => acceptsAnything && !hasRecipeWithoutInputs,
  );
  const inUse = itemsOf("Recipes").map(worktopOf);
  const best = fit.findLast(({ name }) => inUse.includes(name)) ?? fit[0];
  return best?.name ?? freeName("Bench", namesOf("class"));
}

export function addRecipe(): void {
  askName({
    title: "New recipe",
    action: "Create",
    hint: "Name the thing that it makes.",
    async answer(typed) {
      const [recipes, worktop] = [home("Recipes"), startingWorktop()];
      const name = namesOf("craft item").find((item) => fold(item) === fold(typed)) ?? typed;
      const recipe = {
        interactionType: "interact",
        worktopType: worktop,
        craftingTime: 2,
        inputs: [],
        outputs: [name],
      };
      const definitions = [...define("Craft Items", name, true), ...define("Worktops", worktop)];
      if (await edit("Add recipe", recipes.append(recipe), ...definitions))
        seekNew(recipes.child(recipes.items.length));
    },
  });
}

const craftingWorktops = () => model.value.craftingWorktops.map(({ name }) => name);

function RecipeForm({ recipe }: { recipe: Spot }) {
  return (
    <div class="columns">
      <KeyField spot={recipe.field("inputs")} />
      <KeyField spot={recipe.field("outputs")} />
      <Reference offered={craftingWorktops} spot={recipe.field("worktopType")} />
      <KeyFields spot={recipe} except={["inputs", "outputs", "worktopType"]} />
    </div>
  );
}

export function RecipesPage() {
  const pictured = (list: Spot) =>
    itemsIn(list).map((name, index) => <Pictured key={index} roll="Craft Items" name={name} />);
  return (
    <>
      {itemsOf("Recipes").length > 0 && <RecipeGraph />}
      <div class="form">
        <Entries
          list="Recipes"
          noun="recipe"
          add={addRecipe}
          called={(recipe) =>
            `the recipe for ${itemsIn(recipe.field("outputs")).join(" and ") || "nothing"}`
          }
          title={(recipe) => (
            <>
              {recipe.field("inputs").items.length > 0 ? (
                pictured(recipe.field("inputs"))
              ) : (
                <small>Nothing</small>
              )}
              <Icon name="makes" />
              <span class="unseen">makes</span>
              {pictured(recipe.field("outputs"))}
            </>
          )}
          summary={(recipe) =>
            `${worktopOf(recipe)} · ${recipe.field("craftingTime").text || 0} s ${needsWork(recipe) ? "by hand" : "by itself"}`
          }
          form={(recipe) => <RecipeForm recipe={recipe} />}
        />
      </div>
    </>
  );
}
