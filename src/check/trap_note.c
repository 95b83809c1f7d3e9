// Words a trap as an editor would: the move, what it cost, and what can no longer be had.
#include "check/replay.h"

#include "runtime/values.h"
#include "runtime/world/objects.h"

enum { MOST_LISTED = 4 };

typedef struct Writer {
    Checker *checker;
    const Image *image;
    const qs_Play *before, *after;
    TextList phrases;
} Writer;

#define ADD_PHRASE(writer, ...)                                                                    \
    CHECK_PUSH((writer)->checker, (writer)->phrases,                                               \
               qs_format(&(writer)->checker->arena, __VA_ARGS__))

// Empties the list of phrases into a sentence, if there are any.
static void write_sentence(Writer *writer, Buffer *note, const char *opening) {
    uint32_t count = writer->phrases.count;
    uint32_t listed = count > MOST_LISTED + 1 ? MOST_LISTED : count;
    for (uint32_t i = 0; i < listed; i++) {
        const char *joint = i + 1 == count ? " and " : ", ";
        qs_append_format(note, "%s%s", i == 0 ? opening : joint, writer->phrases.items[i]);
    }
    if (listed < count) {
        qs_append_format(note, " and %u more", count - listed);
    }
    qs_append_text(note, count > 0 ? "." : "");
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
        world ? writer->after->state.worlds.of_level[current_level(writer->before)] : NULL;
    for (uint32_t slot = 0; world && slot < world->slot_count; slot++) {
        if (!world_in_set(world, slot, SET_ALL)) {
            continue;
        }
        uint32_t now = world_find(later, world->ids[slot]);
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
            ADD_PHRASE(writer, "moves '%s'", title);
        }
    }
}

static void list_costs(Writer *writer, const Outlook *after) {
    const Image *image = writer->image;
    uint32_t from = writer->before->state.story.location;
    uint32_t to = writer->after->state.story.location;
    list_changed_facts(writer, FACT_ITEM, false, "spends");
    if (from != to && bit_test(after->locations, from)) {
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
        if (is.text ? strcmp(is.text, was.text) != 0 : is.number != was.number) {
            ADD_PHRASE(writer, "leaves '%s' at %s", image_name(image, NAME_VARIABLE, i),
                       is.text ? is.text : number.text);
        }
    }
    list_changed_facts(writer, FACT_CHECKPOINT, true, "sets");
    list_changed_facts(writer, FACT_ITEM, true, "gives");
}

static void list_losses(Writer *writer, const Outlook *before, const Outlook *after) {
    const Image *image = writer->image;
    for (uint32_t i = 0; i < image->count.items; i++) {
        Term held = term_of(image->items[i].fact, true);
        if (bit_test(before->terms, held) && !bit_test(after->terms, held)) {
            ADD_PHRASE(writer, "the item '%s'", image_name(image, NAME_ITEM, i));
        }
    }
    for (uint32_t i = 0; i < image->count.locations; i++) {
        if (bit_test(before->locations, i) && !bit_test(after->locations, i)) {
            ADD_PHRASE(writer, "the location '%s'", image_name(image, NAME_LOCATION, i));
        }
    }
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        Term held = term_of(image->checkpoints[i].fact, true);
        if (bit_test(before->terms, held) && !bit_test(after->terms, held)) {
            ADD_PHRASE(writer, "the checkpoint '%s'", image_name(image, NAME_CHECKPOINT, i));
        }
    }
}

// The last of the turn's commands, unless that only lets a script finish.
static const char *losing_command(const Playback *playback) {
    const TextList *lines = &playback->replay->lines;
    const char *command = NULL;
    for (uint32_t i = playback->last_turn_line; i < lines->count; i++) {
        Slice line = slice_of(lines->items[i]);
        if (!slice_starts_with(line, "roll ") && !(command && slice_starts_with(line, "wait "))) {
            command = line.data;
        }
    }
    return command;
}

static uint32_t site_of(const Writer *writer, const Turn *turn, const Playback *playback) {
    const Image *image = writer->image;
    if (turn->kind == TURN_OPTION) {
        return image->options[turn->index].site;
    }
    uint32_t trigger = bit_next(playback->last_triggers, words_for(image->count.triggers), 0);
    return trigger != NONE ? image->triggers[trigger].site
                           : image->locations[writer->before->state.story.location].site;
}

uint32_t qs_write_trap_note(Checker *checker, const Matcher *matcher, const Witness *witness,
                            const Playback *playback, const Outlook *after, Buffer *note) {
    Writer writer = {checker, checker->image, playback->before, playback->play, {0}};
    const Turn *last = &witness->turns.items[witness->turns.count - 1];
    const char *place =
        image_name(checker->image, NAME_LOCATION, writer.before->state.story.location);
    const char *outcome = witness->claim == CLAIM_ENDLESS
                              ? "the player is in a conversation with no way out"
                              : "the game can no longer be won";
    if (last->kind == TURN_START) {
        qs_append_format(note, "right from the start, %s.", outcome);
        return site_of(&writer, last, playback);
    }
    qs_append_format(note, "after '%s' in '%s', %s.", losing_command(playback), place, outcome);
    if (witness->claim == CLAIM_TRAP) {
        Outlook before;
        qs_look_ahead(checker, &before, matcher, writer.before);
        list_costs(&writer, after);
        write_sentence(&writer, note, " That move ");
        list_losses(&writer, &before, after);
        write_sentence(&writer, note, " Out of reach for good: ");
        qs_release_outlook(&before);
    }
    return site_of(&writer, last, playback);
}
