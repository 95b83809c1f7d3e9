#include "app/report.h"

#include "app/json_writer.h"
#include "play/runner.h"

#include <inttypes.h>
#include <questsmith/world.h>
#include <stdio.h>

static void begin_event(JsonWriter *json, const char *kind) {
    json_begin(json);
    json_text(json, "event", kind);
}

static void write_order(JsonWriter *json, const qs_Event *event) {
    json_text(json, "name", event->name);
    json_integer(json, "object", event->object);
    if (event->target) {
        json_integer(json, "target", event->target);
    } else {
        json_number(json, "x", event->x);
        json_number(json, "y", event->y);
    }
}

void print_event_json(const qs_Event *event) {
    JsonWriter json;
    switch (event->kind) {
    case QS_EVENT_MESSAGE:
        begin_event(&json, "message");
        json_text(&json, "text", event->text);
        if (event->name) {
            json_text(&json, "speaker", event->name);
        }
        break;
    case QS_EVENT_ENDING:
        begin_event(&json, "ending");
        json_text(&json, "title", event->name);
        json_text(&json, "text", event->text);
        json_bool(&json, "win", event->win);
        break;
    case QS_EVENT_CREDITS:
        begin_event(&json, "credits");
        json_text(&json, "text", event->text);
        break;
    case QS_EVENT_ERROR:
    case QS_EVENT_WARNING:
        begin_event(&json, event->kind == QS_EVENT_ERROR ? "error" : "warning");
        json_text(&json, "code", event->name);
        json_text(&json, "text", event->text);
        json_where(&json, event->where);
        break;
    case QS_EVENT_TRACE:
        begin_event(&json, "trace");
        json_text(&json, "trigger", event->name);
        json_text(&json, "text", event->text);
        json_where(&json, event->where);
        break;
    case QS_EVENT_EMIT:
    case QS_EVENT_SOUND:
        begin_event(&json, event->kind == QS_EVENT_EMIT ? "emit" : "sound");
        json_text(&json, "name", event->name);
        break;
    case QS_EVENT_ORDER:
        begin_event(&json, "order");
        write_order(&json, event);
        break;
    default:
        return;
    }
    json_print(&json);
}

void print_value_json(qs_Value value) {
    JsonWriter json;
    begin_event(&json, "value");
    json_value(&json, "value", value);
    json_print(&json);
}

void print_refusal_json(const char *reason) {
    JsonWriter json;
    begin_event(&json, "refused");
    json_text(&json, "text", reason);
    json_print(&json);
}

static void write_held(JsonWriter *json, const char *key, const qs_Play *play,
                       const char *next(const qs_Play *, uint32_t *)) {
    json_open_array(json, key);
    uint32_t cursor = 0;
    for (const char *name; (name = next(play, &cursor));) {
        json_text(json, NULL, name);
    }
    json_close_array(json);
}

static void write_options(JsonWriter *json, qs_Play *play) {
    size_t count;
    const qs_Option *options = qs_play_options(play, &count);
    json_open_object(json, "options");
    for (qs_Menu menu = QS_MENU_MOVE; menu <= QS_MENU_CHOOSE; menu++) {
        json_open_array(json, qs_menu_command(menu));
        for (size_t i = 0; i < count; i++) {
            if (options[i].menu == menu) {
                json_text(json, NULL, options[i].text);
            }
        }
        json_close_array(json);
    }
    json_close_object(json);
}

void print_state_json(const qs_Game *game, qs_Play *play) {
    JsonWriter json;
    begin_event(&json, "state");
    qs_Scene scene = qs_play_scene(play);
    json_text(&json, "location", scene.location);
    json_text(&json, "previous", scene.previous);
    json_text(&json, "description", scene.description);
    if (scene.speaker) {
        json_text(&json, "speaker", scene.speaker);
    }
    json_text(&json, "ending", scene.ending);
    write_held(&json, "items", play, qs_play_next_item);
    write_held(&json, "checkpoints", play, qs_play_next_checkpoint);
    json_integer(&json, "percent", scene.percent);
    json_text(&json, "save", qs_play_save_string(play, NULL));
    json_open_object(&json, "variables");
    const char *name;
    for (qs_Variable variable = 1; (name = qs_game_variable_name(game, variable)); variable++) {
        json_value(&json, name, qs_play_get(play, variable));
    }
    json_close_object(&json);
    write_options(&json, play);
    json_integer(&json, "tick", (int64_t)scene.tick);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, qs_play_hash(play));
    json_text(&json, "hash", hash);
    json_print(&json);
}

static void write_object(JsonWriter *json, const qs_Play *play, qs_ObjectId id) {
    qs_Object object;
    if (!qs_object_read(play, id, &object)) {
        return;
    }
    json_open_object(json, NULL);
    json_integer(json, "id", id);
    json_text(json, "name", object.name);
    json_text(json, "class", object.class_name);
    json_number(json, "x", object.x);
    json_number(json, "y", object.y);
    json_text(json, "asset", object.asset);
    json_open_object(json, "variables");
    uint32_t cursor = 0;
    qs_Value value;
    for (const char *name; (name = qs_object_next_variable(play, id, &cursor)) &&
                           qs_object_get(play, id, name, &value);) {
        json_value(json, name, value);
    }
    json_close_object(json);
    json_open_array(json, "items"); // only a worktop has any
    json_close_array(json);
    json_close_object(json);
}

void print_selection_json(const qs_Play *play, const qs_ObjectId *objects, size_t count) {
    JsonWriter json;
    begin_event(&json, "selected");
    json_open_array(&json, "objects");
    for (size_t i = 0; i < count; i++) {
        write_object(&json, play, objects[i]);
    }
    json_close_array(&json);
    json_print(&json);
}
