#include "check/findings/phrases.h"

enum { MOST_LISTED = 4 };

const char *qs_quoted(const Model *model, const char *name) {
    return qs_format(&model->checker->arena, "'%s'", name);
}

const char *qs_kind_title(const Model *model, uint32_t kind) {
    const Image *image = model->image;
    const Kind *own = &model->slice.kinds.all.items[kind];
    uint32_t main_class = image->prototypes[own->prototype].main_class;
    if (own->name != NONE) {
        return image_name(image, NAME_OBJECT, own->name);
    }
    return main_class == NONE ? "an object" : image_name(image, NAME_CLASS, main_class);
}

const char *qs_trigger_phrase(const Model *model, uint32_t trigger) {
    Arena *arena = &model->checker->arena;
    const Trigger *own = &model->image->triggers[trigger];
    qs_Where where = image_where(model->image, own->site);
    return own->name == NONE
               ? qs_format(arena, "the trigger at %s:%u", where.file, where.line)
               : qs_format(arena, "the trigger '%s' at %s:%u",
                           image_string(model->image, own->title), where.file, where.line);
}

static const char *joined(const Model *model, const TextList *texts, const char *joint) {
    Buffer list = {.allocator = &model->checker->arena.allocator};
    uint32_t listed = texts->count > MOST_LISTED + 1 ? MOST_LISTED : texts->count;
    for (uint32_t i = 0; i < listed; i++) {
        if (i > 0) {
            qs_append_text(&list, i + 1 == texts->count ? joint : ", ");
        }
        qs_append_text(&list, texts->items[i]);
    }
    if (listed < texts->count) {
        qs_append_format(&list, "%s%u more", joint, texts->count - listed);
    }
    return qs_buffer_text(&list);
}

// Gives how many times the text has been counted now.
static uint32_t count_text(const Model *model, IndexMap *counts, uint64_t key) {
    uint32_t before = index_map_get(counts, key);
    uint32_t count = before == NONE ? 1 : before + 1;
    qs_index_map_put(counts, &model->checker->arena.allocator, key, count);
    return count;
}

static uint64_t key_of_text(const char *text) {
    return qs_hash_bytes(0, slice_of(text));
}

const char *qs_list_of(const Model *model, const TextList *texts, const char *joint) {
    Arena *arena = &model->checker->arena;
    IndexMap counts = {0};
    TextList distinct = {0};
    for (uint32_t i = 0; i < texts->count; i++) {
        if (count_text(model, &counts, key_of_text(texts->items[i])) == 1) {
            ARENA_PUSH(arena, distinct, texts->items[i]);
        }
    }
    for (uint32_t i = 0; i < distinct.count; i++) {
        uint32_t count = index_map_get(&counts, key_of_text(distinct.items[i]));
        if (count > 1) {
            distinct.items[i] = qs_format(arena, "%u of %s", count, distinct.items[i]);
        }
    }
    return joined(model, &distinct, joint);
}

typedef struct Group {
    Phrase first;
    TextList objects;
} Group;

const char *qs_clause_of(const Model *model, const Phrases *phrases) {
    Arena *arena = &model->checker->arena;
    LIST(Group) groups = {0};
    IndexMap groups_by_key = {0};
    for (uint32_t i = 0; i < phrases->count; i++) {
        Phrase phrase = phrases->items[i];
        uint64_t key = hash_add(key_of_text(phrase.verb), key_of_text(phrase.rest));
        if (index_map_get(&groups_by_key, key) == NONE) {
            qs_index_map_put(&groups_by_key, &arena->allocator, key, groups.count);
            ARENA_PUSH(arena, groups, (Group){.first = phrase});
        }
        ARENA_PUSH(arena, groups.items[index_map_get(&groups_by_key, key)].objects, phrase.object);
    }
    TextList parts = {0};
    for (uint32_t i = 0; i < groups.count; i++) {
        const Group *group = &groups.items[i];
        const char *part =
            qs_format(arena, "%s %s%s", group->first.verb,
                      qs_list_of(model, &group->objects, " and "), group->first.rest);
        ARENA_PUSH(arena, parts, part);
    }
    return joined(model, &parts, groups.count < phrases->count ? ", and " : " and ");
}
