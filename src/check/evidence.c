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
                                              [SEEN_FACT] = image->count.facts};
    return counts[kind];
}

void qs_begin_evidence(Checker *checker) {
    const Image *image = checker->image;
    for (int kind = 0; kind < SEEN_KIND_COUNT; kind++) {
        checker->evidence.seen[kind] = new_bits(&checker->arena, qs_seen_count(image, kind));
    }
    checker->single_marks = new_bits(&checker->arena, image->count.facts);
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        if (image->checkpoints[i].marks == 1) {
            bit_set(checker->single_marks, image->checkpoints[i].fact);
        } else if (image->checkpoints[i].marks > 1) {
            CHECK_PUSH(checker, checker->many_marks, i);
        }
    }
}

bool qs_is_news(Checker *checker, Claim claim, uint32_t subject) {
    uint64_t key = (uint64_t)claim << 32 | subject;
    if (index_map_get(&checker->evidence.witnessed, key) != NONE) {
        return false;
    }
    qs_index_map_put(&checker->evidence.witnessed, &checker->arena.allocator, key, 0);
    return true;
}

void qs_sight(Checker *checker, Claim claim, uint32_t subject, const Turn *turn) {
    if (qs_is_news(checker, claim, subject)) {
        CHECK_PUSH(
            checker, checker->sightings,
            (Sighting){claim, subject, checker->state, turn != NULL, turn ? *turn : (Turn){0}});
    }
}

const Witness *qs_witness_to(const Checker *checker, Claim claim) {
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
