// An outline is a row's blocks as fingerprints, in their written order. A save keeps the outlines
// of its game, to find its rows again after an edit, so the letters and widths here never change.
#pragma once

#include "base/text.h"

// What a block is to those who compare rows.
typedef enum BlockRole {
    ROLE_OF_NAME = 'n',
    ROLE_OF_PROPERTY = 'p',
    ROLE_OF_CAUSE = 'c',
    ROLE_OF_ON_TRUE = 'o',
    ROLE_OF_ACTION = 'a',
    ROLE_OF_STRUCTURE = 's',
    ROLE_OF_FREEZE = 'f', // sets `control` to 0
    ROLE_OF_THAW = 'g',   // gives it any other value
    ROLE_OF_WAIT = 't',
    ROLE_OF_WAIT_UNTIL = 'u',
    ROLE_OF_TALK = 'k',
    ROLE_OF_RUN = 'r',
    ROLE_OF_MOVE_AND_WAIT = 'm',
} BlockRole;

// The hashes ignore layout, case, and what `Renamed` lists.
typedef struct Fingerprint {
    char role;
    char form[2];
    char gist[3]; // of the text without its prose and numbers
    char text[3];
    char depth; // how many structures enclose it, from '0' up to '9'
} Fingerprint;

typedef struct Outline {
    const Fingerprint *blocks;
    uint32_t count;
} Outline;

static inline Outline outline_in(const char *text) {
    return (Outline){(const Fingerprint *)text, (uint32_t)(strlen(text) / sizeof(Fingerprint))};
}

// The blocks of a row for which this holds are, in order, its instructions that can wait.
static inline bool role_waits(char role) {
    return role == ROLE_OF_WAIT || role == ROLE_OF_WAIT_UNTIL || role == ROLE_OF_TALK ||
           role == ROLE_OF_RUN || role == ROLE_OF_MOVE_AND_WAIT;
}

static inline bool role_is_cause(char role) {
    return role == ROLE_OF_CAUSE || role == ROLE_OF_ON_TRUE;
}

static inline bool role_is_heading(char role) {
    return role == ROLE_OF_NAME || role == ROLE_OF_PROPERTY || role_is_cause(role);
}

// Six bits to a character, none of which JSON escapes.
static inline void spell_hash(char *digits, size_t count, uint64_t hash) {
    for (size_t i = 0; i < count; i++, hash /= 64) {
        digits[i] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"[hash % 64];
    }
}
