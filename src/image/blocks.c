#include "image/blocks.h"

const BlockInfo *qs_block_info(BlockKind kind) {
    static const BlockInfo blocks[] = {
#define X(kind, colour, form, sentence, example, help)                                             \
    {COLOUR_##colour, form, sentence, example, help},
        BLOCKS(X)
#undef X
    };
    return &blocks[kind];
}

static const struct {
    const char *word;
    const char *role;
} colours[] = {
#define X(colour, word, role) {word, role},
    BLOCK_COLOURS(X)
#undef X
};

const char *qs_colour_word(BlockColour colour) {
    return colours[colour].word;
}

const char *qs_colour_role(BlockColour colour) {
    return colours[colour].role;
}

bool qs_next_form_part(const char **form, FormPart *part) {
    const char *at = *form + (**form == ' ');
    part->opens_option = *at == '(';
    at += part->opens_option;
    part->word = (Slice){at, strcspn(at, " )")};
    part->is_slot = *at >= 'A' && *at <= 'Z';
    part->closes_option = at[part->word.length] == ')';
    *form = slice_end(part->word) + part->closes_option;
    return part->word.length > 0;
}
