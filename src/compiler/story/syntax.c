#include "compiler/story/syntax.h"

#include "compiler/code/scanner.h"

// Like qs_split, but in a block it passes over `{…}`, where `/` divides.
static bool split_section(Slice *rest, char separator, bool in_block, Slice *part) {
    if (!in_block || !rest->data) {
        return qs_split(rest, (const char[]){separator, '\0'}, part);
    }
    size_t at = 0;
    while (at < rest->length && rest->data[at] != separator) {
        size_t braced = rest->data[at] == '{' ? qs_braced_length(slice_from(*rest, at)) : 0;
        at += MAX(braced, 1);
    }
    *part = qs_trim((Slice){rest->data, at});
    *rest = at < rest->length ? slice_from(*rest, at + 1) : (Slice){0};
    return true;
}

Sections qs_split_result(Slice text, bool in_block) {
    Sections sections = {.excess = text};
    for (Section section = 0; section < SECTION_COUNT; section++) {
        sections.of[section] = (Slice){slice_end(text), 0};
        sections.written_count +=
            split_section(&sections.excess, '~', in_block, &sections.of[section]);
    }
    return sections;
}

StartForm qs_start_form(Slice text) {
    if (slice_has(text, '%')) {
        return START_SAVE_STRING;
    }
    return slice_has(text, '~') ? START_RESULT : START_PLACE;
}

bool qs_next_message(Slice *rest, bool in_block, Slice *message) {
    while (split_section(rest, '/', in_block, message)) {
        if (message->length > 0) {
            return true;
        }
    }
    return false;
}

bool qs_next_list_entry(Slice *rest, ListEntry *entry) {
    for (Slice written; qs_split(rest, ",", &written);) {
        if (written.length > 0) {
            entry->is_negated = slice_starts_with(written, "/");
            entry->name = qs_trim(slice_from(written, entry->is_negated));
            return true;
        }
    }
    return false;
}

Slice qs_terms_of_key(Slice key) {
    return qs_is_word(qs_trim(key), "Default") ? (Slice){0} : key;
}

bool qs_split_assignment(Slice entry, Assignment *assignment) {
    const char *equals = memchr(entry.data, '=', entry.length);
    if (!equals) {
        return false;
    }
    bool has_sign = equals > entry.data && (equals[-1] == '+' || equals[-1] == '-');
    *assignment =
        (Assignment){slice_between(entry.data, equals - has_sign), has_sign ? equals[-1] : '\0',
                     qs_trim(slice_between(equals + 1, slice_end(entry)))};
    return true;
}
