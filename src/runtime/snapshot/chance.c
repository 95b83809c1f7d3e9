// The random generator, and the outcomes that are forced.
#include "runtime/snapshot/snapshot.h"

#include "runtime/values.h"

static const char hex_digits[] = "0123456789abcdef";

void qs_save_chance(const Saver *saver) {
    const State *state = &saver->play->state;
    char hex[17] = {0};
    for (int i = 0; i < 16; i++) {
        hex[i] = hex_digits[state->random.state >> (60 - 4 * i) & 15];
    }
    qs_put_text(saver, "random", hex);
    qs_put_array(saver, "rolls");
    for (uint32_t i = 0; i < state->rolls.count; i++) {
        qs_put_value(saver, NULL, state->rolls.items[i]);
    }
    qs_put_end(saver);
}

void qs_load_chance(Loader *loader, Node root) {
    State *state = &loader->play->state;
    for (const char *digit = text_at(loader, root, "random"); *digit && strchr(hex_digits, *digit);
         digit++) {
        state->random.state =
            state->random.state << 4 | (uint64_t)(strchr(hex_digits, *digit) - hex_digits);
    }
    EACH_MEMBER (loader, roll, qs_member(loader, root, "rolls")) {
        LIST_PUSH(&loader->play->allocator, state->rolls,
                  number_limit(qs_node_value(loader, roll)));
    }
}
