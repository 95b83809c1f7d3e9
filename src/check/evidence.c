#include "check/checker.h"

uint32_t qs_seen_count(const Image *image, int kind) {
    const uint32_t counts[SEEN_KIND_COUNT] = {[CONTENT_LOCATION] = image->count.locations,
                                              [CONTENT_ENDING] = image->count.endings,
                                              [CONTENT_ITEM] = image->count.items,
                                              [CONTENT_VERSION] = image->count.versions,
                                              [CONTENT_OPTION] = image->count.options,
                                              [CONTENT_TRIGGER] = image->count.triggers,
                                              [SEEN_RULE] = image->count.rules,
                                              [SEEN_LOSING_OPTION] = image->count.options,
                                              [SEEN_FACT] = image->count.facts,
                                              [SEEN_OFFER] = image->count.offers};
    return counts[kind];
}

void qs_begin_evidence(Checker *checker) {
    const Image *image = checker->image;
    checker->evidence = (Evidence){0};
    checker->gap = (Gap){0};
    for (int kind = 0; kind < SEEN_KIND_COUNT; kind++) {
        checker->evidence.seen[kind] = new_bits(&checker->arena, qs_seen_count(image, kind));
    }
}

static uint64_t key_of_claim(Claim claim, uint32_t subject) {
    return (uint64_t)claim << 32 | subject;
}

bool qs_is_witnessed(const Checker *checker, Claim claim, uint32_t subject) {
    return index_map_get(&checker->evidence.witnessed, key_of_claim(claim, subject)) != NONE;
}

bool qs_is_news(Checker *checker, Claim claim, uint32_t subject) {
    if (qs_is_witnessed(checker, claim, subject)) {
        return false;
    }
    qs_index_map_put(&checker->evidence.witnessed, &checker->arena.allocator,
                     key_of_claim(claim, subject), 0);
    return true;
}

Witness *qs_witness_to(const Checker *checker, Claim claim) {
    for (uint32_t i = 0; i < checker->evidence.witnesses.count; i++) {
        if (checker->evidence.witnesses.items[i].claim == claim) {
            return &checker->evidence.witnesses.items[i];
        }
    }
    return NULL;
}

uint32_t qs_error_subject(const qs_Event *error) {
    uint64_t hash = qs_hash_bytes(hash_add(error->where.line, error->where.column),
                                  slice_of(error->where.file ? error->where.file : ""));
    return (uint32_t)qs_hash_bytes(hash, slice_of(error->name));
}

bool qs_has_winning_ending(const Image *image) {
    for (uint32_t i = 0; i < image->count.endings; i++) {
        if (image->endings[i].wins) {
            return true;
        }
    }
    return false;
}

void qs_note_gap(Checker *checker, uint32_t site, const char *format, ...) {
    if (!checker->gap.text) {
        va_list arguments;
        va_start(arguments, format);
        checker->gap = (Gap){qs_format_list(&checker->arena, format, arguments), site};
        va_end(arguments);
    }
}

Prospects qs_new_prospects(Checker *checker) {
    const Image *image = checker->image;
    return (Prospects){new_bits(&checker->arena, image->count.facts),
                       new_bits(&checker->arena, image->count.locations),
                       new_bits(&checker->arena, image->count.endings)};
}
