// Where the player is, what they hold, and the variables.
#include "runtime/snapshot/snapshot.h"

#include "runtime/values.h"

// By qs_Menu.
static const char *const menu_words[] = {"move", "interact", "use"};

// An option is known by its version or conversation, and the labels that lead to it from there.
// This leaves the list of labels open.
static void save_path(const Saver *saver, uint32_t choice, uint32_t index) {
    const Image *image = saver->image;
    const Option *option = index == NONE ? NULL : &image->options[index];
    if (!option) {
        qs_put_name(saver, "conversation", NAME_CONVERSATION, choice);
        qs_put_array(saver, "options");
        return;
    }
    if (option->menu == QS_MENU_CHOOSE) {
        save_path(saver, option->owner, image->choices[option->owner].opened_by);
    } else {
        const Version *version = &image->versions[option->owner];
        qs_put_name(saver, "location", NAME_LOCATION, version->location);
        qs_put_text(saver, "version", image_string(image, version->key));
        qs_put_if_any(saver, "versions_before",
                      option->owner - image->locations[version->location].versions.first);
        qs_put_text(saver, "menu", menu_words[option->menu]);
        qs_put_array(saver, "options");
    }
    qs_put_text(saver, NULL, image_string(image, option->written));
}

void qs_save_choice(const Saver *saver, uint32_t choice) {
    save_path(saver, choice, saver->image->choices[choice].opened_by);
    qs_put_end(saver);
}

// A version whose key was edited is known by its position.
static Range load_menu(Loader *loader, Node path) {
    const Image *image = loader->image;
    uint32_t location =
        qs_image_find_saved(image, NAME_LOCATION, slice_of(text_at(loader, path, "location")));
    Range versions = location == NONE ? (Range){0} : image->locations[location].versions;
    uint32_t found = whole_at(loader, path, "versions_before");
    for (uint32_t i = 0; i < versions.count; i++) {
        bool has_key = strcmp(image_string(image, image->versions[versions.first + i].key),
                              text_at(loader, path, "version")) == 0;
        found = has_key ? i : found;
        if (has_key && i == whole_at(loader, path, "versions_before")) {
            break;
        }
    }
    for (size_t menu = 0; menu < COUNT_OF(menu_words) && found < versions.count; menu++) {
        if (strcmp(menu_words[menu], text_at(loader, path, "menu")) == 0) {
            return image->versions[versions.first + found].menus[menu];
        }
    }
    return (Range){0};
}

static uint32_t find_option(const Image *image, Range menu, const char *label) {
    for (uint32_t i = menu.first; i < menu.first + menu.count; i++) {
        const Option *option = &image->options[i];
        if (option->item == NONE
                ? strcmp(image_string(image, option->written), label) == 0
                : option->item == qs_image_find_saved(image, NAME_ITEM, slice_of(label))) {
            return i;
        }
    }
    return NONE;
}

// Where a path ends: its last option, and the choice that is open after it. Either may be NONE.
typedef struct PathEnd {
    uint32_t option;
    uint32_t choice;
    const char *label;
} PathEnd;

static PathEnd load_path(Loader *loader, Node path) {
    const Image *image = loader->image;
    PathEnd end = {NONE, NONE, text_at(loader, path, "conversation")};
    end.choice =
        end.label[0] ? qs_image_find_saved(image, NAME_CONVERSATION, slice_of(end.label)) : NONE;
    Range menu = end.choice != NONE ? image->choices[end.choice].options : load_menu(loader, path);
    EACH_MEMBER (loader, label, qs_member(loader, path, "options")) {
        end.label = qs_node_text(loader, label);
        end.option = find_option(image, menu, end.label);
        const Destination *next =
            end.option == NONE ? NULL : &image->options[end.option].result.destination;
        end.choice = next && next->kind == GO_CHOICE ? next->index : NONE;
        menu = end.choice == NONE ? (Range){0} : image->choices[end.choice].options;
    }
    return end;
}

uint32_t qs_load_choice(Loader *loader, Node path) {
    PathEnd end = load_path(loader, path);
    if (end.choice == NONE) {
        qs_warn_dropped(loader, "special choice", end.label);
    }
    return end.choice;
}

static void save_held(const Saver *saver, const char *key,
                      const char *next(const qs_Play *, uint32_t *)) {
    qs_put_array(saver, key);
    uint32_t cursor = 0;
    for (const char *name; (name = next(saver->play, &cursor));) {
        qs_put_text(saver, NULL, name);
    }
    qs_put_end(saver);
}

void qs_save_story(const Saver *saver) {
    const Image *image = saver->image;
    const State *state = &saver->play->state;
    qs_put_name(saver, "location", NAME_LOCATION, state->story.location);
    qs_put_name(saver, "previous", NAME_LOCATION, state->story.previous);
    qs_put_name(saver, "ending", NAME_ENDING, state->story.ending);
    if (state->story.choice != NONE) {
        qs_put_object(saver, "choice");
        qs_save_choice(saver, state->story.choice);
        qs_put_end(saver);
    }
    save_held(saver, "items", qs_play_next_item);
    save_held(saver, "checkpoints", qs_play_next_checkpoint);
    qs_put_array(saver, "picked");
    for (uint32_t fact = NONE;
         (fact = bit_next(state->facts, words_for(image->count.facts), fact + 1)) != NONE;) {
        if (image->facts[fact].kind == FACT_PICKED) {
            qs_put_object(saver, NULL);
            save_path(saver, NONE, image->facts[fact].index);
            qs_put_end(saver);
            qs_put_end(saver);
        }
    }
    qs_put_end(saver);
    qs_put_object(saver, "variables");
    for (uint32_t i = 0; i < image->count.variables; i++) {
        qs_put_value(saver, image_name(image, NAME_VARIABLE, i), state->values[i]);
    }
    qs_put_end(saver);
}

void qs_load_fact(Loader *loader, NameKind kind, const char *name) {
    uint32_t index = qs_find_or_drop(loader, kind, name);
    if (index != NONE) {
        bit_set(loader->play->state.facts, kind == NAME_ITEM
                                               ? loader->image->items[index].fact
                                               : loader->image->checkpoints[index].fact);
    }
}

void qs_load_location(Loader *loader, const char *name) {
    loader->play->state.story.location =
        qs_image_find_saved(loader->image, NAME_LOCATION, slice_of(name));
    if (loader->play->state.story.location == NONE) {
        qs_refuse_load(
            loader,
            name[0]
                ? "the game has no location called '%s'; if it was renamed, list it in 'Renamed'"
                : "it names no location%s",
            name);
    }
}

static void load_variable(Loader *loader, Node saved) {
    const char *name = saved->key ? saved->key : "";
    uint32_t index = qs_find_or_drop(loader, NAME_VARIABLE, name);
    Number value = qs_node_value(loader, saved);
    const Variable *variable = index == NONE ? NULL : &loader->image->variables[index];
    if (variable && value_is_text(value) == (variable->type == TYPE_TEXT)) {
        loader->play->state.values[index] = number_clamp(value, variable->min, variable->max);
    } else if (variable) {
        qs_warn_dropped(loader, "variable", name);
    }
}

void qs_load_story(Loader *loader, Node root) {
    StoryState *story = &loader->play->state.story;
    qs_load_location(loader, text_at(loader, root, "location"));
    story->previous = qs_find_or_drop(loader, NAME_LOCATION, text_at(loader, root, "previous"));
    story->ending = qs_find_or_drop(loader, NAME_ENDING, text_at(loader, root, "ending"));
    Node choice = qs_member(loader, root, "choice");
    story->choice = choice && story->ending == NONE ? qs_load_choice(loader, choice) : NONE;
    EACH_MEMBER (loader, item, qs_member(loader, root, "items")) {
        qs_load_fact(loader, NAME_ITEM, qs_node_text(loader, item));
    }
    EACH_MEMBER (loader, checkpoint, qs_member(loader, root, "checkpoints")) {
        qs_load_fact(loader, NAME_CHECKPOINT, qs_node_text(loader, checkpoint));
    }
    EACH_MEMBER (loader, path, qs_member(loader, root, "picked")) {
        PathEnd end = load_path(loader, path);
        uint32_t fact = end.option == NONE ? NONE : loader->image->options[end.option].picked_fact;
        if (fact == NONE) {
            qs_warn_dropped(loader, "'Once' option", end.label);
        } else {
            bit_set(loader->play->state.facts, fact);
        }
    }
    EACH_MEMBER (loader, variable, qs_member(loader, root, "variables")) {
        load_variable(loader, variable);
    }
}
