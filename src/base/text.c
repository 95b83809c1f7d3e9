#include "base/text.h"

#include <stdio.h>

size_t qs_space_length(Slice text) {
    if (text.length == 0) {
        return 0;
    }
    unsigned char first = (unsigned char)text.data[0];
    if (first < 0x80) {
        return first == ' ' || (first >= '\t' && first <= '\r');
    }
    if (slice_starts_with(text, "\u00A0")) {
        return 2;
    }
    bool typographic = text.length >= 3 && slice_starts_with(text, "\xE2\x80") &&
                       ((unsigned char)text.data[2] <= 0x8B || text.data[2] == '\xAF');
    return typographic || slice_starts_with(text, "\u3000") ? 3 : 0;
}

static bool is_visible_ascii(char c) {
    return c > ' ' && c <= '~';
}

Slice qs_trim(Slice text) {
    if (text.length == 0 ||
        (is_visible_ascii(text.data[0]) && is_visible_ascii(text.data[text.length - 1]))) {
        return text;
    }
    for (size_t space; (space = qs_space_length(text)) > 0;) {
        text = slice_from(text, space);
    }
    while (text.length > 0) {
        size_t last = text.length - 1;
        while (last > 0 && is_continuation_byte(text.data[last])) {
            last--;
        }
        if (qs_space_length(slice_from(text, last)) == 0) {
            break;
        }
        text.length = last;
    }
    return text;
}

bool qs_is_word(Slice text, const char *word) {
    for (size_t i = 0; i < text.length; i++) {
        if (word[i] == '\0' || ascii_lower(text.data[i]) != ascii_lower(word[i])) {
            return false;
        }
    }
    return word[text.length] == '\0';
}

bool qs_split(Slice *rest, const char *separator, Slice *part) {
    if (!rest->data) {
        return false;
    }
    for (size_t i = 0; i < rest->length; i++) {
        if (rest->data[i] == separator[0] && slice_starts_with(slice_from(*rest, i), separator)) {
            *part = qs_trim((Slice){rest->data, i});
            *rest = slice_from(*rest, i + strlen(separator));
            return true;
        }
    }
    *part = qs_trim(*rest);
    *rest = (Slice){0};
    return true;
}

const char *qs_copy_text(Arena *arena, Slice text) {
    char *copy = qs_arena_allocate(arena, text.length + 1);
    if (!copy) {
        return "";
    }
    qs_copy_bytes(copy, text.data, text.length);
    return copy;
}

PRINTF_LIKE(2, 0)
static void append_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length > 0 &&
        LIST_RESERVE(buffer->allocator, buffer->bytes, (size_t)buffer->bytes.count + length + 1)) {
        vsnprintf(buffer->bytes.items + buffer->bytes.count, (size_t)length + 1, format, arguments);
        buffer->bytes.count += (uint32_t)length;
    }
}

const char *qs_format_list(Arena *arena, const char *format, va_list arguments) {
    Buffer buffer = {.allocator = &arena->allocator};
    append_list(&buffer, format, arguments);
    return qs_buffer_text(&buffer);
}

const char *qs_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = qs_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void qs_append(Buffer *buffer, Slice text) {
    if (LIST_RESERVE(buffer->allocator, buffer->bytes, buffer->bytes.count + text.length + 1)) {
        qs_copy_bytes(buffer->bytes.items + buffer->bytes.count, text.data, text.length);
        buffer->bytes.count += (uint32_t)text.length;
    }
}

void qs_append_text(Buffer *buffer, const char *text) {
    qs_append(buffer, slice_of(text));
}

void qs_append_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(buffer, format, arguments);
    va_end(arguments);
}

const char *qs_buffer_text(Buffer *buffer) {
    if (!buffer->bytes.items) {
        return "";
    }
    buffer->bytes.items[buffer->bytes.count] = '\0';
    return buffer->bytes.items;
}

void qs_buffer_release(Buffer *buffer) {
    LIST_RELEASE(buffer->allocator, buffer->bytes);
    *buffer = (Buffer){.allocator = buffer->allocator};
}
