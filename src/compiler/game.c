#include "compiler/game.h"

typedef enum Merging { MERGE_ONE, MERGE_OWN, MERGE_EACH, MERGE_DICTIONARY, MERGE_LIST } Merging;

static const char *const key_names[] = {
#define X(key, name, merging) name,
    GAME_KEYS(X)
#undef X
};

static const Merging mergings[] = {
#define X(key, name, merging) MERGE_##merging,
    GAME_KEYS(X)
#undef X
};

typedef struct Gathering {
    Builder *builder;
    GameFiles *files;
    Table included;
    bool is_whole;
} Gathering;

static void merge(Gathering *gathering, GameKey key, const Json *value) {
    Project *project = &gathering->builder->project;
    JsonList *list = &gathering->files->of[key];
    if (mergings[key] == MERGE_DICTIONARY || mergings[key] == MERGE_LIST) {
        JSON_EACH (member, mergings[key] == MERGE_LIST ? qs_as_list(project, value)
                                                       : qs_as_dictionary(project, value)) {
            ARENA_PUSH(&project->arena, *list, member);
        }
    } else if (mergings[key] == MERGE_ONE && list->count > 0) {
        qs_report(project, CODE_DEFINED_TWICE, value->key_place, "'%s' is already given, at %s",
                  key_names[key], qs_place_text(project, list->items[0]->key_place));
    } else {
        ARENA_PUSH(&project->arena, *list, value);
    }
}

static const Json *parse_game_file(Project *project, const Source *source) {
    const Json *root = source ? qs_json_parse(project, source) : NULL;
    if (root && root->kind != JSON_DICTIONARY) {
        qs_report(project, CODE_NOT_A_GAME, root->place,
                  "a game file is one dictionary { … }, with keys such as 'Title' and 'Location "
                  "Dictionary'");
        return NULL;
    }
    const Json *format = qs_field(root, key_names[KEY_FORMAT]);
    if (qs_as_whole(project, format, 1, INT32_MAX, FORMAT_VERSION) > FORMAT_VERSION) {
        qs_report(project, CODE_FORMAT_TOO_NEW, format->place,
                  "this file has format %s, but this Questsmith reads only up to format %d; get a "
                  "later one",
                  format->text, FORMAT_VERSION);
        return NULL;
    }
    return root;
}

static void gather(Gathering *gathering, const Source *source, int depth) {
    Project *project = &gathering->builder->project;
    uint32_t *seen =
        source ? qs_table_slot(&gathering->included, &project->arena, KEY_OF(source->start))
               : &(uint32_t){NONE};
    if (*seen != NONE) {
        return;
    }
    *seen = 0;
    const Json *root = parse_game_file(project, source);
    gathering->is_whole &= root != NULL;
    const Json *found[GAME_KEY_COUNT];
    READ_FIELDS(project, root, key_names, found);
    for (GameKey key = 0; key < GAME_KEY_COUNT; key++) {
        if (found[key] && mergings[key] != MERGE_OWN) {
            merge(gathering, key, found[key]);
        }
    }
    JSON_EACH (path, qs_as_list(project, found[KEY_INCLUDE])) {
        if (depth == MAX_INCLUDE_DEPTH) {
            qs_report(project, CODE_LIMIT, path->place, "includes nest past the limit of 32 deep");
            gathering->is_whole = false;
        } else {
            gather(gathering,
                   qs_project_read(project, qs_as_text(project, path).text.data, path->place),
                   depth + 1);
        }
    }
}

bool qs_gather_game(Builder *builder, const qs_BuildDef *def, GameFiles *files) {
    const Source *main_file = qs_project_open(&builder->project, def);
    Gathering gathering = {builder, files, .is_whole = true};
    *files = (GameFiles){.start = main_file ? main_file->start : 0};
    gather(&gathering, main_file, 0);
    return gathering.is_whole;
}
