// The Questsmith compiler: turns a game's files into an image for the runtime. A program that ships
// a ready-made image doesn't need it. Like the runtime, it never prints and never exits.
#ifndef QUESTSMITH_COMPILER_H
#define QUESTSMITH_COMPILER_H

#include "questsmith.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qs_Diagnostic {
    bool is_error; // otherwise a warning
    const char *code;
    const char *text;
    qs_Where where;
    const char *excerpt; // the source line, shortened if long; "" if there is none
    uint32_t caret;      // how many terminal cells into the excerpt the fault is
} qs_Diagnostic;

typedef struct qs_File {
    const char *path; // relative to the game's folder
    const char *bytes;
    size_t size;
} qs_File;

typedef struct qs_BuildDef {
    // A game file, or a folder that holds game.json. With NULL, the first of `files` is the game
    // and the disk is never touched.
    const char *path;
    // Read in place of the files on disk. Needed only during qs_build.
    const qs_File *files;
    size_t file_count;
    qs_Allocator allocator;
} qs_BuildDef;

// A compiled game and its diagnostics. All that comes from a build lives as long as it does.
typedef struct qs_Build qs_Build;

// Returns NULL only when out of memory.
qs_Build *qs_build(const qs_BuildDef *def);

// Destroy the game's plays and queries first. NULL is ignored.
void qs_build_destroy(qs_Build *build);

// In the order of the files.
const qs_Diagnostic *qs_build_diagnostics(const qs_Build *build, size_t *count);

// The game, ready to play, or NULL if there was an error.
const qs_Game *qs_build_game(const qs_Build *build);

// The bytes for qs_game_open, or NULL if there was an error.
const void *qs_build_image(const qs_Build *build, size_t *size);

typedef enum qs_QueryKind {
    QS_QUERY_EXPRESSION,
    QS_QUERY_FILTER,
} qs_QueryKind;

// Compiles text against a game, with the game's allocator. Returns NULL only when out of memory.
qs_Query *qs_query_compile(const qs_Game *game, qs_QueryKind kind, const char *text);

// What is wrong with the text, or NULL. A play refuses a query that has an error.
const qs_Diagnostic *qs_query_error(const qs_Query *query);

// NULL is ignored.
void qs_query_destroy(qs_Query *query);

// qs_play_save, as JSON. *json is valid as the play's other text is.
qs_Status qs_play_save_json(qs_Play *play, const char **json);

// qs_play_load, from JSON.
qs_Status qs_play_load_json(qs_Play *play, const char *json, size_t size);

// A `fold_name` for qs_GameDef.
bool qs_fold_name(const char *name, char *folded, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
