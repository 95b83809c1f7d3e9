#include "edit/row_nesting.h"

#include "compiler/scripts/nesting.h"

// A structure that awaits its `end`.
typedef struct Unclosed {
    uint32_t opener;
    uint32_t arm; // the latest, which may be the opener
} Unclosed;

static void end_arm(Nested *nested, Unclosed open, uint32_t stop) {
    nested[open.arm].extent.count = stop - open.arm;
}

const Nested *qs_nest_row(Arena *arena, const Script *script, uint32_t row) {
    Range blocks = script->file.rows.items[row].blocks;
    Nested *nested = ARENA_ARRAY(arena, Nested, blocks.count);
    LIST(Unclosed) unclosed = {0};
    for (uint32_t i = 0; i < blocks.count; i++) {
        Block block;
        BlockKind kind =
            qs_read_block(script, blocks.first + i, &block) ? block.kind : BLOCK_KIND_COUNT;
        Unclosed *open = unclosed.count > 0 ? &unclosed.items[unclosed.count - 1] : NULL;
        nested[i] = (Nested){open ? open->arm : NONE, .extent = {i, 1}};
        if (opens_structure(kind)) {
            ARENA_PUSH(arena, unclosed, (Unclosed){i, i});
        } else if (open && starts_arm(kind)) {
            end_arm(nested, *open, i);
            nested[i] = (Nested){open->opener, .is_arm = true, .extent = {i, 1}};
            open->arm = i;
        } else if (open && kind == BLOCK_END) {
            Range whole = {open->opener, i + 1 - open->opener};
            end_arm(nested, *open, i);
            nested[open->opener].extent = whole;
            nested[i] = (Nested){open->opener, .is_end = true, .extent = whole};
            unclosed.count--;
        }
    }
    for (uint32_t i = 0; i < unclosed.count; i++) {
        Unclosed open = unclosed.items[i];
        end_arm(nested, open, blocks.count);
        nested[open.opener].extent.count = blocks.count - open.opener;
    }
    return nested;
}
