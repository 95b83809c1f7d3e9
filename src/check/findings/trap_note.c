// Words a trap as an editor would: the move, what it cost, and what can no longer be had.
#include "check/findings/findings.h"

#include "runtime/values.h"
#include "runtime/world/objects.h"

enum { MOST_LISTED = 4 };

typedef struct Writer {
    Checker *checker;
    const GameSlice *slice;
    const Image *image;
    const qs_Play *before, *after;
    TextList phrases;
} Writer;

#define ADD_PHRASE(writer, ...)                                                                    \
    CHECK_PUSH((writer)->checker, (writer)->phrases,                                               \
               qs_format(&(writer)->checker->arena, __VA_ARGS__))

void qs_write_list(Buffer *note, const char *opening, const TextList *phrases, const char *joint) {
    uint32_t count = phrases->count;
    uint32_t listed = count > MOST_LISTED + 1 ? MOST_LISTED : count;
    for (uint32_t i = 0; i < listed; i++) {
        const char *before = i + 1 == count ? joint : ", ";
        qs_append_format(note, "%s%s", i == 0 ? opening : before, phrases->items[i]);
    }
    if (listed < count) {
        qs_append_format(note, "%s%u more", joint, count - listed);
    }
    qs_append_text(note, count > 0 ? "." : "");
}

static void write_sentence(Writer *writer, Buffer *note, const char *opening) {
    qs_write_list(note, opening, &writer->phrases, " and ");
    writer->phrases.count = 0;
}

static void list_changed_facts(Writer *writer, FactKind kind, bool is_held, const char *verb) {
    const Image *image = writer->image;
    for (uint32_t fact = 0; fact < image->count.facts; fact++) {
        if (image->facts[fact].kind == kind && has_fact(writer->after, fact) == is_held &&
            has_fact(writer->before, fact) != is_held) {
            ADD_PHRASE(writer, "%s '%s'", verb,
                       image_name(image, kind == FACT_ITEM ? NAME_ITEM : NAME_CHECKPOINT,
                                  image->facts[fact].index));
        }
    }
}

static void list_casualties(Writer *writer) {
    const World *world = current_world(writer->before);
    const World *later =
        world ? world_of_level(writer->after, current_level(writer->before)) : NULL;
    for (uint32_t slot = 0; world && slot < world_slot_count(world); slot++) {
        uint32_t kind =
            world_in_set(world, slot, SET_ALL)
                ? qs_kind_of(&writer->slice->kinds, world, current_level(writer->before), slot)
                : NONE;
        if (kind == NONE || kind == KIND_PLAYER || !writer->slice->parts[kind].is_kept) {
            continue;
        }
        uint32_t now = world_find(later, world_id(world, slot));
        const char *title = qs_object_title(writer->image, world, slot);
        NumberText health =
            qs_number_text(now == NONE ? 0 : world_number(later, now, FIELD_HEALTH));
        if (now == NONE) {
            ADD_PHRASE(writer, "removes '%s'", title);
        } else if (has_health(world, slot) && !has_health(later, now)) {
            ADD_PHRASE(writer, "leaves '%s' dead", title);
        } else if (world_number(later, now, FIELD_HEALTH) <
                   world_number(world, slot, FIELD_HEALTH)) {
            ADD_PHRASE(writer, "leaves '%s' with %s health", title, health.text);
        } else if (is_obstacle(later, now) && !is_obstacle(world, slot)) {
            ADD_PHRASE(writer, "makes '%s' solid", title);
        } else if (is_obstacle(later, now) &&
                   !same_point(world_position(world, slot), world_position(later, now))) {
            TilePoint to = tile_of(world_position(later, now));
            ADD_PHRASE(writer, "moves '%s' to %d,%d", title, to.x, to.y);
        } else if (world_has_order(later, now) && !world_has_order(world, slot)) {
            ADD_PHRASE(writer, "sets '%s' going", title);
        }
    }
}

static void list_costs(Writer *writer, const Prospects *after) {
    const Image *image = writer->image;
    uint32_t from = story_state(writer->before).location;
    uint32_t to = story_state(writer->after).location;
    list_changed_facts(writer, FACT_ITEM, false, "spends");
    if (from != to && (!after->locations || bit_test(after->locations, from))) {
        ADD_PHRASE(writer, "leads to '%s'", image_name(image, NAME_LOCATION, to));
    } else if (from != to) {
        ADD_PHRASE(writer, "is a one-way door from '%s' to '%s'",
                   image_name(image, NAME_LOCATION, from), image_name(image, NAME_LOCATION, to));
    }
    list_casualties(writer);
    list_changed_facts(writer, FACT_CHECKPOINT, false, "takes away");
    for (uint32_t i = 0; i < image->count.variables; i++) {
        qs_Value was = qs_play_get(writer->before, i + 1);
        qs_Value is = qs_play_get(writer->after, i + 1);
        NumberText number = qs_number_text(is.number);
        if (bit_test(writer->slice->variables, i) &&
            (is.text ? strcmp(is.text, was.text) != 0 : is.number != was.number)) {
            ADD_PHRASE(writer, "leaves '%s' at %s", image_name(image, NAME_VARIABLE, i),
                       is.text ? is.text : number.text);
        }
    }
    list_changed_facts(writer, FACT_CHECKPOINT, true, "sets");
    list_changed_facts(writer, FACT_ITEM, true, "gives");
}

static void list_losses(Writer *writer, const Prospects *before, const Prospects *after) {
    const Image *image = writer->image;
    for (uint32_t i = 0; i < image->count.items; i++) {
        uint32_t fact = image->items[i].fact;
        if (bit_test(before->facts, fact) && !bit_test(after->facts, fact)) {
            ADD_PHRASE(writer, "the item '%s'", image_name(image, NAME_ITEM, i));
        }
    }
    for (uint32_t i = 0; i < image->count.locations; i++) {
        if (bit_test(before->locations, i) && !bit_test(after->locations, i)) {
            ADD_PHRASE(writer, "the location '%s'", image_name(image, NAME_LOCATION, i));
        }
    }
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        uint32_t fact = image->checkpoints[i].fact;
        if (bit_test(before->facts, fact) && !bit_test(after->facts, fact)) {
            ADD_PHRASE(writer, "the checkpoint '%s'", image_name(image, NAME_CHECKPOINT, i));
        }
    }
}

// The last of the step's commands, unless that only lets time pass.
static const char *losing_command(const Playback *playback) {
    const TextList *lines = &playback->replay->lines;
    const char *command = NULL;
    for (uint32_t i = playback->last_step_line; i < lines->count; i++) {
        Slice line = slice_of(lines->items[i]);
        bool is_wait = slice_starts_with(line, "wait ") && playback->last_move.kind < MOVE_LOSE_DAY;
        if (!slice_starts_with(line, "roll ") && !(command && is_wait)) {
            command = line.data;
        }
    }
    return command;
}

static uint32_t site_of(const Writer *writer, const Playback *playback, const Rerun *rerun) {
    const Image *image = writer->image;
    if (playback->option != NONE) {
        return image->options[playback->option].site;
    }
    uint32_t trigger = playback->trigger != NONE
                           ? playback->trigger
                           : bit_next(rerun->last_triggers, words_for(image->count.triggers), 0);
    return trigger != NONE && playback->last_move.kind != MOVE_PUSH
               ? image->triggers[trigger].site
               : image->locations[story_state(writer->before).location].site;
}

uint32_t qs_write_trap_note(Model *model, const Witness *witness, const Rerun *rerun,
                            Buffer *note) {
    Writer writer = {model->checker, &model->slice, model->image, rerun->before, rerun->play, {0}};
    const char *place =
        image_name(model->image, NAME_LOCATION, story_state(writer.before).location);
    const char *command = losing_command(witness->playback);
    const char *outcome = witness->claim == CLAIM_ENDLESS
                              ? "the player is in a conversation with no way out"
                              : "the game can no longer be won";
    if (!command) {
        qs_append_format(note, "right from the start, %s.", outcome);
        return site_of(&writer, witness->playback, rerun);
    }
    qs_append_format(note, "after '%s' in '%s', %s.", command, place, outcome);
    if (witness->claim == CLAIM_TRAP) {
        list_costs(&writer, &witness->after);
        write_sentence(&writer, note,
                       slice_starts_with(slice_of(command), "wait ") ? " What happens meanwhile "
                                                                     : " That move ");
    }
    if (witness->before.facts && witness->after.facts) {
        list_losses(&writer, &witness->before, &witness->after);
        write_sentence(&writer, note, " Out of reach for good: ");
    }
    return site_of(&writer, witness->playback, rerun);
}
