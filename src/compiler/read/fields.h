// Reads the game format's values from JSON, as people write them: keys in any case, numbers and
// whole dictionaries as strings. Each function takes NULL or null as absent, and reports a value of
// the wrong sort, which then counts as absent.
#pragma once

#include "base/number.h"
#include "compiler/read/json.h"

// From `offset` on, text that was put together comes from `place`.
typedef struct Splice {
    uint32_t offset;
    Place place;
} Splice;

// Text from a file, with the way back to where each of its bytes stands.
typedef struct Span {
    Slice text;
    const char *origin; // the byte that `place` is for
    Place place;
    bool in_json;          // `origin` is the decoded text of the JSON string at `place`
    bool is_word;          // it stands unquoted in code, where not every name may
    const Splice *splices; // in place of `place`, if not NULL: in order, up to an offset of NONE
} Span;

static inline Span span_part(Span whole, Slice part) {
    whole.text = part;
    return whole;
}

static inline Span key_span(const Json *member) {
    return (Span){slice_of(member->key), member->key, member->key_place, true, false, NULL};
}

Place qs_span_place(Project *project, Span span);

// Equal, whatever the case, spaces and underscores.
bool qs_key_matches(const char *written, const char *known);

// The member with this key of the format, or NULL.
const Json *qs_field(const Json *dictionary, const char *key);

// Sorts a dictionary's members into `found`, which parallels `keys`. Warns of unknown keys.
void qs_read_fields(Project *project, const Json *dictionary, const char *const *keys, size_t count,
                    const Json **found);

#define READ_FIELDS(project, dictionary, keys, found)                                              \
    qs_read_fields(project, dictionary, keys, COUNT_OF(keys), found)

const Json *qs_as_dictionary(Project *project, const Json *json);

// A lone text or number counts as a list of one.
const Json *qs_as_list(Project *project, const Json *json);

// Empty if absent.
Span qs_as_text(Project *project, const Json *json);

Number qs_as_number(Project *project, const Json *json, Number otherwise);

// Reports a fraction, or a number outside low..high.
int64_t qs_as_whole(Project *project, const Json *json, int64_t low, int64_t high,
                    int64_t otherwise);

bool qs_as_truth(Project *project, const Json *json, bool otherwise);

// `#rrggbb` or `#rgb`, as 0xRRGGBB. Unlike the others, it reports an absent one.
uint32_t qs_as_colour(Project *project, const Json *json);

void qs_report_wrong_type(Project *project, const Json *json, const char *wanted);
