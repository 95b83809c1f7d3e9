#include "base/words.h"

const char *qs_word(Word word) {
    static const char *const words[WORD_COUNT] = {
#define WORD(name, english) english,
#include "base/word_table.h"
#undef WORD
    };
    return words[word];
}

static Slice form_for(const char *forms, const char *number) {
    const char *bar = strchr(forms, '|');
    if (!bar) {
        return slice_of(forms);
    }
    return strcmp(number, "1") == 0 ? slice_between(forms, bar) : slice_of(bar + 1);
}

const char *qs_phrase(Arena *arena, Word word, const char *const *values, size_t count) {
    Buffer text = {.allocator = &arena->allocator};
    Slice form = form_for(qs_word(word), values[0]);
    for (const char *at = form.data; at < slice_end(form); at++) {
        if (at[0] == '{' && at[1] >= '1' && (size_t)(at[1] - '0') <= count && at[2] == '}') {
            qs_append_text(&text, values[at[1] - '1']);
            at += 2;
        } else {
            qs_append(&text, (Slice){at, 1});
        }
    }
    return qs_buffer_text(&text);
}

const char *qs_numeral(Arena *arena, int64_t number) {
    return qs_format(arena, "%lld", (long long)number);
}
