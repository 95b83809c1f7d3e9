// Slices of text, and buffers that build it.
#pragma once

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// Borrowed bytes, not always followed by a zero.
typedef struct Slice {
    const char *data;
    size_t length;
} Slice;

// For "%.*s".
#define SLICE_ARGS(slice) (int)(slice).length, (slice).data

static inline Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

static inline Slice slice_between(const char *start, const char *end) {
    return (Slice){start, (size_t)(end - start)};
}

static inline Slice slice_from(Slice text, size_t start) {
    return (Slice){text.data + start, text.length - start};
}

static inline const char *slice_end(Slice text) {
    return text.data + text.length;
}

static inline bool slice_equals(Slice a, Slice b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool slice_has(Slice text, char wanted) {
    return text.length > 0 && memchr(text.data, wanted, text.length);
}

static inline bool slice_starts_with(Slice text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.data, prefix, length) == 0;
}

static inline char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_continuation_byte(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

// C0, C1, DEL, and what changes the direction of text or breaks a line.
static inline bool is_control(int32_t point) {
    return point < 0x20 || (point >= 0x7F && point <= 0x9F) || point == 0x061C || point == 0x200E ||
           point == 0x200F || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

// Whether the next eight bytes are all ASCII. Most text is, and can be passed over a word at a
// time.
static inline bool is_ascii_word(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return (word & 0x8080808080808080U) == 0;
}

// The bytes in the space that starts the text, or 0. No-break and wide spaces count.
size_t qs_space_length(Slice text);

Slice qs_trim(Slice text);

// Equal, whatever the case of ASCII letters.
bool qs_is_word(Slice text, const char *word);

// Cuts the next part off *rest, and gives false after the last. Text with no separator is one part,
// even when empty. Parts are trimmed.
bool qs_split(Slice *rest, const char *separator, Slice *part);

// These give "" when the arena is out of memory.
const char *qs_copy_text(Arena *arena, Slice text);
const char *qs_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *qs_format_list(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Growing text. Start it as `{.allocator = …}`. What doesn't fit in memory is left off.
typedef struct Buffer {
    const qs_Allocator *allocator;
    LIST(char) bytes;
} Buffer;

void qs_append(Buffer *buffer, Slice text);
void qs_append_text(Buffer *buffer, const char *text);
void qs_append_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

// Ends with a zero, and is valid until the buffer changes.
const char *qs_buffer_text(Buffer *buffer);
void qs_buffer_release(Buffer *buffer);

static inline Slice buffer_slice(Buffer *buffer) {
    return (Slice){qs_buffer_text(buffer), buffer->bytes.count};
}
