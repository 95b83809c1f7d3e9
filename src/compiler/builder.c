#include "compiler/builder.h"

void qs_builder_init(Builder *builder, qs_Allocator allocator) {
    *builder = (Builder){.arena = &builder->project.arena};
    qs_project_init(&builder->project, allocator);
}

Range qs_reserve_entries(Builder *builder, void *items, uint32_t *count, uint32_t *capacity,
                         size_t wanted, size_t item_size) {
    Range added = {*count, (uint32_t)wanted};
    if (*count + wanted > *capacity) {
        qs_list_grow(&builder->arena->allocator, items, capacity, *count + wanted, item_size);
    }
    if (wanted > 0) {
        char *bytes;
        memcpy((void *)&bytes, items, sizeof bytes);
        memset(bytes + *count * item_size, 0, wanted * item_size);
    }
    *count += added.count;
    return added;
}

StringRef qs_add_string(Builder *builder, Slice text) {
    if (builder->strings.count == 0) {
        ADD(builder, strings, '\0');
    }
    if (text.length == 0) {
        return 0;
    }
    if (builder->strings.count + text.length >= TEXT_TEMPLATE) {
        qs_report(&builder->project, CODE_LIMIT, 0, "the game's text passes the limit of 2000 MB");
        return 0;
    }
    StringRef string = RESERVE(builder, strings, text.length + 1).first;
    memcpy(builder->strings.items + string, text.data, text.length);
    return string;
}

uint32_t qs_add_site(Builder *builder, Place place) {
    if (place == 0) {
        return 0;
    }
    ADD(builder, site_places, place);
    return builder->site_places.count;
}
