// Reads a .blox file into rows of blocks, and a block into its slots. Nothing here knows the game.
#pragma once

#include "compiler/builder.h"
#include "image/blocks.h"

// What stands between a block's brackets.
typedef Slice BlockText;

typedef struct Row {
    Range blocks;
} Row;

typedef struct ScriptFile {
    const Source *source;
    LIST(Row) rows;
    LIST(BlockText) blocks;
    // Each `?name` in it, folded. Only the compiler lists them.
    LIST(const char *) parameters;
    Table parameters_by_name;
} ScriptFile;

typedef struct Block {
    BlockKind kind;
    Span text;
    Place place;            // of its opening bracket
    Span slots[MOST_SLOTS]; // trimmed; with NULL text for one that is left out
} Block;

// ---- rows.c ----

// Reports what isn't a block, and leaves it out.
void qs_read_rows(Project *project, const Source *source, ScriptFile *file);

static inline Span block_span(const ScriptFile *file, uint32_t block) {
    Slice text = file->blocks.items[block];
    return (Span){.text = text, .origin = text.data, .place = place_in(file->source, text.data)};
}

// ---- forms.c ----

// Finds the block's kind and slots from its text. False after reporting that it has no form.
bool qs_match_block(Project *project, Block *block);
