// The calls that need a play: what a filter picks, replays, and why a trigger doesn't run.
#include "app/editor/calls.h"

#include "app/export_page.h"
#include "edit/filter_words.h"
#include "play/runner.h"
#include "runtime/script/script.h"
#include "runtime/step.h"
#include "runtime/story/story.h"
#include "runtime/world/players.h"

#include <questsmith/world.h>

// False after refusing the call.
static bool has_game(Call *call, Game *game) {
    if (call->desk->playable) {
        *game = playable_game(call->desk, call->arena);
    } else {
        refuse_call(call, HTTP_REFUSED, "the game has errors; fix them first");
    }
    return call->desk->playable;
}

// In the level as it is drawn: none of its triggers has run.
static void write_matches(Call *call, const Game *game, const qs_Query *filter) {
    JsonWriter *json = &call->reply;
    const Image *image = &game->compiled->image;
    uint32_t location =
        qs_image_find(image, NAME_LOCATION, slice_of(text_in(call->request, "level")));
    if (location == NONE || image->locations[location].level == NONE) {
        return;
    }
    qs_Play *play = qs_play_create(game->compiled, heap);
    require_memory(play);
    qs_begin_command(play);
    qs_enter_level(play, image->locations[location].level, NONE);
    size_t count;
    const qs_ObjectId *matches = qs_play_select(play, filter, &count);
    json_open_array(json, "matches");
    for (size_t i = 0; i < count; i++) {
        qs_Object object;
        qs_object_read(play, matches[i], &object);
        json_open_object(json, NULL);
        json_text(json, "name", object.name[0] ? object.name : object.class_name);
        json_number(json, "x", object.x);
        json_number(json, "y", object.y);
        json_close_object(json);
    }
    json_close_array(json);
    qs_play_destroy(play);
}

void call_filter(Call *call) {
    Game game;
    if (!has_game(call, &game)) {
        return;
    }
    qs_Query *filter =
        qs_query_compile(game.compiled, QS_QUERY_FILTER, text_in(call->request, "text"));
    require_memory(filter);
    if (qs_query_error(filter)) {
        json_text(&call->reply, "fault", qs_query_error(filter)->text);
    } else {
        json_text(&call->reply, "words",
                  qs_filter_in_words(call->arena, &game.compiled->image, filter));
        json_bool(&call->reply, "dependsOnPlay",
                  filter->program.filters[filter->entry].is_situational);
        write_matches(call, &game, filter);
    }
    qs_query_destroy(filter);
}

void call_bundle(Call *call) {
    Game game;
    if (has_game(call, &game)) {
        json_verbatim(&call->reply, "bundle", export_bundle(call->arena, &game).text.data);
    }
}

void call_export(Call *call) {
    Game game;
    if (call->desk->build != call->desk->playable) {
        refuse_call(call, HTTP_REFUSED, "the game has errors; fix them first");
    } else if (has_game(call, &game)) {
        Export page = export_page(call->arena, &game);
        if (page.failure) {
            refuse_call(call, HTTP_REFUSED, page.failure);
        } else {
            json_text(&call->reply, "title", export_title(call->arena, &game));
            json_text(&call->reply, "page", page.text.data);
        }
    }
}

static void write_save(Call *call, qs_Play *play) {
    const char *save = NULL;
    require_memory(qs_play_save_json(play, &save) == QS_OK);
    json_verbatim(&call->reply, "save", save);
}

// A new play, given the state of the request's save if that loads.
static qs_Play *resume_play(Call *call, const Game *game) {
    qs_Play *play = start_play(game, 1, false);
    const char *save = text_in(call->request, "save");
    if (save[0]) {
        qs_play_load_json(play, save, strlen(save));
    }
    return play;
}

// A new game, but in the given location.
void call_visit(Call *call) {
    Game game;
    if (!has_game(call, &game)) {
        return;
    }
    const char *name = text_in(call->request, "location");
    uint32_t location = qs_image_find(&game.compiled->image, NAME_LOCATION, slice_of(name));
    if (location == NONE) {
        refuse_call(call, HTTP_REFUSED,
                    qs_format(call->arena, "there is no location called '%s'", name));
        return;
    }
    qs_Play *play = start_play(&game, 1, false);
    if (qs_step_begin(play) == QS_OK) {
        qs_go(play, (Destination){GO_LOCATION, location, NONE});
        qs_step_end(play);
    }
    write_save(call, play);
    qs_play_destroy(play);
}

static void write_message(void *json, const qs_Event *event) {
    if (event->kind == QS_EVENT_MESSAGE || event->kind == QS_EVENT_ERROR) {
        json_text(json, NULL, event->text);
    }
}

// The state after each of a play script's `lines`; the first step is the new game, from `seed` or
// else 1. Of a long script, only the end is given.
void call_replay(Call *call) {
    enum { MOST_STEPS = 60 };
    JsonWriter *json = &call->reply;
    Game game;
    if (!has_game(call, &game)) {
        return;
    }
    const Json *lines = qs_json_get(call->request, "lines");
    uint64_t seed = qs_json_get(call->request, "seed") ? index_in(call->request, "seed") : 1;
    qs_Play *play = start_play(&game, seed, false);
    Runner *runner = qs_runner_create(&(RunnerDef){
        play, .listener = {.event = write_message, .context = json}, .without_undo = true});
    require_memory(runner);
    json_open_array(json, "steps");
    const Json *line = &(Json){JSON_TEXT, .text = "", .next = (Json *)json_first(lines)};
    for (uint32_t left = line->next ? lines->length : 0; line; line = line->next, left--) {
        const char *text = line->kind == JSON_TEXT ? line->text : "";
        json_open_object(json, NULL);
        json_text(json, "line", text);
        json_open_array(json, "messages");
        qs_runner_do(runner, text);
        json_close_array(json);
        if (left < MOST_STEPS) {
            write_save(call, play);
        }
        json_close_object(json);
    }
    json_close_array(json);
    qs_runner_destroy(runner);
    qs_play_destroy(play);
}

static const char *why_not(Call *call, qs_Play *play, uint32_t index) {
    const Image *image = play->image;
    const Trigger *trigger = &image->triggers[index];
    if (play_has_ended(play)) {
        return "The game has ended.";
    }
    if (!is_in_scope(play, index)) {
        return qs_format(call->arena, "It runs only in %s, and the player isn't there.",
                         image_name(image, NAME_LOCATION, image->levels[trigger->scope].location));
    }
    if (!is_enabled(play, index)) {
        return trigger->repeats == REPEATS_ONCE && !trigger->starts_disabled
                   ? "It is disabled, as a trigger that runs only once is after it has run."
                   : "It is disabled. Another trigger can enable it.";
    }
    const Requirement *unmet = qs_unmet_requirement(play, index, &(Cast){0});
    return unmet ? qs_format(call->arena, "It is stopped by %s.",
                             shown_text(play, unmet->explanation, &(Cast){0}))
                 : NULL;
}

// What stands in the way of each copy of the row at `file` and `line`: null for nothing.
void call_why(Call *call) {
    Game game;
    if (!has_game(call, &game)) {
        return;
    }
    const Image *image = &game.compiled->image;
    qs_Play *play = resume_play(call, &game);
    json_open_array(&call->reply, "obstacles");
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        qs_Where where = image_where(image, image->triggers[i].site);
        if (where.line == index_in(call->request, "line") && where.file &&
            strcmp(where.file, text_in(call->request, "file")) == 0) {
            json_text(&call->reply, NULL, why_not(call, play, i));
        }
    }
    json_close_array(&call->reply);
    qs_play_destroy(play);
}
