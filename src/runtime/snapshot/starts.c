// A save holds values, not changes, so a load alone would undo an edit to how something starts.
// With the game from before the edit at hand, the two can be merged: a value that is still the old
// starting value takes the new one, and what play has changed is kept. An object that the designer
// has moved goes to its new place in any case, but a player only if they haven't stirred.
#include "runtime/snapshot/starts.h"

#include "runtime/leaving.h"
#include "runtime/step.h"
#include "runtime/values.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

typedef struct Edit {
    qs_Play *play;
    const Image *before;
    IndexMap old_placements; // by old_key
} Edit;

// The same thing's index in the game as it was, or NONE.
static uint32_t old_index(const Edit *edit, NameKind kind, uint32_t index) {
    return index == NONE ? NONE
                         : qs_image_find(edit->before, kind,
                                         slice_of(image_name(edit->play->image, kind, index)));
}

// Whether a value of the play is that value of the game as it was. Texts are numbered anew.
static bool is_old_value(const Edit *edit, Number value, Number old) {
    if (!value_is_text(value) || !value_is_text(old)) {
        return value == old;
    }
    return strcmp(qs_public_value(edit->play, value).text,
                  image_name(edit->before, NAME_TEXT, (uint32_t)(old - FIRST_TEXT_VALUE))) == 0;
}

static void follow_variables(const Edit *edit) {
    qs_Play *play = edit->play;
    for (uint32_t i = 0; i < play->image->count.variables; i++) {
        uint32_t old = old_index(edit, NAME_VARIABLE, i);
        if (old != NONE &&
            is_old_value(edit, play->state.values[i], edit->before->variables[old].start)) {
            // Not set_variable: `on change` is for writes, and a start isn't one.
            play->state.values[i] = play->image->variables[i].start;
            touch(play, i);
        }
    }
}

static void follow_days(const Edit *edit) {
    const WorkshopInfo *old = &edit->before->info.workshop;
    const WorkshopInfo *now = &edit->play->image->info.workshop;
    Day *day = &edit->play->state.shop.day;
    for (int i = 0; i < DAY_VALUE_COUNT && old->has_days && now->has_days; i++) {
        if (day->values[i] == old->first_day[i]) {
            day->values[i] = now->first_day[i];
        }
        if (day->multipliers[i] == old->multipliers[i]) {
            day->multipliers[i] = now->multipliers[i];
        }
    }
}

// As a save knows an object, but a player is known by their number, since they keep their object.
static uint64_t key_of(const Placement *placement, uint32_t level, uint32_t name,
                       uint32_t main_class) {
    return is_player_id(placement->id)
               ? hash_add(level, placement->id)
               : hash_add(placement_key(level, name, main_class, placement->at),
                          placement->twins_before);
}

static const char *class_name_of(const Image *image, const Placement *placement) {
    return image_name(image, NAME_CLASS, image->prototypes[placement->prototype].main_class);
}

MovedPlacement qs_find_moved_placement(const Image *image, const Image *before, uint32_t level) {
    const MovedPlacement none = {NONE, NULL};
    const char *name = image_name(image, NAME_LOCATION, image->levels[level].location);
    uint32_t location = before ? qs_image_find(before, NAME_LOCATION, slice_of(name)) : NONE;
    uint32_t old_level = location == NONE ? NONE : before->locations[location].level;
    Range placements = image->levels[level].placements;
    if (old_level == NONE || before->levels[old_level].placements.count != placements.count) {
        return none;
    }
    MovedPlacement moved = none;
    for (uint32_t i = 0; i < placements.count; i++) {
        const Placement *now = &image->placements[placements.first + i];
        const Placement *old = &before->placements[before->levels[old_level].placements.first + i];
        if (same_tile(tile_of(now->at), tile_of(old->at))) {
            continue;
        }
        if (moved.old || now->name != NONE || old->name != NONE ||
            strcmp(class_name_of(image, now), class_name_of(before, old)) != 0) {
            return none;
        }
        moved = (MovedPlacement){placements.first + i, old};
    }
    return moved;
}

// NULL if the placement is new.
static const Placement *old_placement(const Edit *edit, const Placement *placement) {
    const Image *image = edit->play->image;
    uint32_t location = old_index(edit, NAME_LOCATION, image->levels[placement->level].location);
    uint32_t name = old_index(edit, NAME_OBJECT, placement->name);
    if (location == NONE || (name == NONE) != (placement->name == NONE)) {
        return NULL;
    }
    uint32_t main_class =
        old_index(edit, NAME_CLASS, image->prototypes[placement->prototype].main_class);
    uint32_t index =
        index_map_get(&edit->old_placements,
                      key_of(placement, edit->before->locations[location].level, name, main_class));
    return index == NONE ? NULL : &edit->before->placements[index];
}

static bool is_same_point(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static void follow_object(const Edit *edit, World *world, uint32_t slot, MovedPlacement moved) {
    qs_Play *play = edit->play;
    const Image *image = play->image;
    const Placement *now = &image->placements[world->origins[slot]];
    const Placement *old =
        world->origins[slot] == moved.index ? moved.old : old_placement(edit, now);
    if (!old) {
        return;
    }
    if (!is_same_point(old->at, now->at) && world->level == &image->levels[now->level] &&
        (!is_player_id(now->id) || is_same_point(world_position(world, slot), old->at))) {
        qs_place_object(play, world, slot, now->at);
        world->actors[slot].route = (Route){0};
    }
    for (uint32_t field = FIELD_Y + 1; field < image->count.field_types; field++) {
        Number value = world_field(world, slot, field);
        Number start = starting_value(image, &image->prototypes[now->prototype], field);
        if (value != start &&
            is_old_value(edit, value,
                         starting_value(edit->before, &edit->before->prototypes[old->prototype],
                                        old_index(edit, NAME_FIELD, field)))) {
            qs_store_field(play, world, slot, field, start);
        }
    }
}

static void follow_objects(Edit *edit) {
    qs_Play *play = edit->play;
    const Image *before = edit->before;
    for (uint32_t i = 0; i < before->count.placements; i++) {
        const Placement *old = &before->placements[i];
        qs_index_map_put(
            &edit->old_placements, &play->allocator,
            key_of(old, old->level, old->name, before->prototypes[old->prototype].main_class), i);
    }
    for (uint32_t level = 0; level < play->image->count.levels; level++) {
        World *world = play->state.worlds.of_level[level];
        MovedPlacement moved = qs_find_moved_placement(play->image, before, level);
        for (uint32_t slot = 0; world && slot < world->slot_count; slot++) {
            if (world_in_set(world, slot, SET_ALL) && world->origins[slot] != NONE) {
                follow_object(edit, world, slot, moved);
            }
        }
    }
    qs_index_map_release(&edit->old_placements, &play->allocator);
}

static bool places_player(const Image *image, uint32_t level, uint32_t player) {
    Range placements = level == NONE ? (Range){0} : image->levels[level].placements;
    for (uint32_t i = 0; i < placements.count; i++) {
        if (image->placements[placements.first + i].id == FIRST_PLAYER_ID + player) {
            return true;
        }
    }
    return false;
}

// A load keeps every player, since one may have joined. But one whom the levels so far placed, and
// place no longer, has been taken out by the edit.
static void follow_player(const Edit *edit, uint32_t player) {
    const Image *image = edit->play->image;
    bool was_placed = false;
    bool is_placed = false;
    for (uint32_t level = 0; level < image->count.levels; level++) {
        uint32_t old = old_index(edit, NAME_LOCATION, image->levels[level].location);
        if (edit->play->state.worlds.of_level[level] && old != NONE) {
            was_placed |= places_player(edit->before, edit->before->locations[old].level, player);
            is_placed |= places_player(image, level, player);
        }
    }
    if (was_placed && !is_placed) {
        qs_take_player_out(edit->play, player);
    }
}

qs_Status qs_load_after_edit(qs_Play *play, const qs_Token *tokens, size_t count,
                             const Image *before) {
    const Image *own = play->image;
    Image with_past = *own;
    with_past.before_edit = before;
    play->image = &with_past;
    qs_Status status = qs_play_load(play, tokens, count);
    play->image = own;
    if (status == QS_OK && qs_step_begin(play) == QS_OK) {
        Edit edit = {.play = play, .before = before};
        follow_variables(&edit);
        follow_days(&edit);
        follow_objects(&edit);
        for (uint32_t player = 1; player < MAX_PLAYERS; player++) {
            follow_player(&edit, player);
        }
        status = qs_step_end(play);
    }
    return status;
}
