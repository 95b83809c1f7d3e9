// A game's top-level keys, gathered from its main file and all that it includes.
#pragma once

#include "compiler/builder.h"

// A dictionary or a list may stand in several files; any other key only in one.
// clang-format off
#define GAME_KEYS(X) \
    X(TITLE, "Title", ONE) \
    X(STARTING_POSITION, "Starting Position", ONE) \
    X(CHECKPOINT_COUNT, "Checkpoint! Count", ONE) \
    X(SAVE_TAG, "Save File Tag", ONE) \
    X(MENU_MESSAGE, "Menu Message", ONE) \
    X(INTRO, "Intro Messages", ONE) \
    X(CREDITS, "Credits", ONE) \
    X(ENDINGS, "End Game Dictionary", DICTIONARY) \
    X(ITEMS, "Item Dictionary", DICTIONARY) \
    X(LOCATIONS, "Location Dictionary", DICTIONARY) \
    X(SCHEMA, "$schema", OWN) \
    X(FORMAT, "Format", OWN) \
    X(INCLUDE, "Include", OWN) \
    X(VARIABLES, "Variables", DICTIONARY) \
    X(CONVERSATIONS, "Conversations", DICTIONARY) \
    X(RENAMED, "Renamed", DICTIONARY) \
    X(CLASSES, "Classes", DICTIONARY) \
    X(LEVELS, "Levels", DICTIONARY) \
    X(SCRIPTS, "Scripts", LIST) \
    X(ASSETS, "Assets", LIST) \
    X(CRAFT_ITEMS, "Craft Items", LIST) \
    X(WORKTOPS, "Worktops", LIST) \
    X(RECIPES, "Recipes", LIST) \
    X(WORKTOP_ITEMS, "worktopItems", LIST) \
    X(ORDERS, "Orders", LIST) \
    X(UPGRADES, "Upgrades", LIST) \
    X(DAYS, "Days", ONE) \
    X(DAYLIGHT, "Daylight", ONE) \
    X(RULES, "Rules", EACH)
// clang-format on

typedef enum GameKey {
#define X(key, name, merging) KEY_##key,
    GAME_KEYS(X)
#undef X
        GAME_KEY_COUNT
} GameKey;

typedef LIST(const Json *) JsonList;

typedef struct GameFiles {
    Place start; // of the main file
    // For a dictionary or a list, its members from every file in turn. Otherwise, its values.
    JsonList of[GAME_KEY_COUNT];
} GameFiles;

// NULL if no file has the key.
static inline const Json *game_value(const GameFiles *files, GameKey key) {
    return files->of[key].count > 0 ? files->of[key].items[0] : NULL;
}

// False if a file couldn't be read, so that errors about what it defines would mislead.
bool qs_gather_game(Builder *builder, const qs_BuildDef *def, GameFiles *files);
