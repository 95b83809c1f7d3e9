// A game's top-level keys, gathered from its main file and all that it includes.
#pragma once

#include "compiler/builder.h"
#include "compiler/format/records.h"

typedef LIST(const Json *) JsonList;

typedef struct GameFiles {
    Place start; // of the main file
    // For a dictionary or a list, its members from every file in turn. Otherwise, its values.
    JsonList of[GAME_KEY_COUNT];
} GameFiles;

// NULL if no file has the key.
static inline const Json *game_value(const GameFiles *files, FormatKey key) {
    return files->of[key].count > 0 ? files->of[key].items[0] : NULL;
}

static inline KeyValue read_game_value(Builder *builder, const GameFiles *files, FormatKey key) {
    return qs_read_value(&builder->project, key, game_value(files, key));
}

// False if a file couldn't be read, so that errors about what it defines would mislead.
bool qs_gather_game(Builder *builder, const qs_BuildDef *def, GameFiles *files);
