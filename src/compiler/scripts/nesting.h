// Which orange blocks belong together: structure = opener {block | arm} "end"
#pragma once

#include "image/blocks.h"

static inline bool opens_structure(BlockKind kind) {
    return kind == BLOCK_IF || kind == BLOCK_WHILE || kind == BLOCK_EACH || kind == BLOCK_SWITCH;
}

// The block directly inside which this one starts an arm, or BLOCK_KIND_COUNT if it starts none.
static inline BlockKind opener_of_arm(BlockKind kind) {
    if (kind == BLOCK_CASE || kind == BLOCK_DEFAULT) {
        return BLOCK_SWITCH;
    }
    return kind == BLOCK_ELSE_IF || kind == BLOCK_ELSE ? BLOCK_IF : BLOCK_KIND_COUNT;
}

static inline bool starts_arm(BlockKind kind) {
    return opener_of_arm(kind) != BLOCK_KIND_COUNT;
}

// No other arm can follow it.
static inline bool is_last_arm(BlockKind kind) {
    return kind == BLOCK_ELSE || kind == BLOCK_DEFAULT;
}
