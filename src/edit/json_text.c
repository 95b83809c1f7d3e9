#include "edit/json_text.h"

#include <yajl/yajl_gen.h>

static void append_piece(void *buffer, const char *bytes, size_t length) {
    qs_append(buffer, (Slice){bytes, length});
}

static void append_string(Buffer *out, Slice text) {
    yajl_gen generator = yajl_gen_alloc(NULL);
    yajl_gen_config(generator, yajl_gen_print_callback, append_piece, out);
    yajl_gen_string(generator, (const unsigned char *)text.data, text.length);
    yajl_gen_free(generator);
}

Slice qs_json_escaped(Arena *arena, Slice text) {
    Buffer quoted = {.allocator = &arena->allocator};
    append_string(&quoted, text);
    return (Slice){qs_buffer_text(&quoted) + 1, quoted.bytes.count - 2};
}

static void break_line(Buffer *out, const Layout *layout, int depth) {
    qs_append_text(out, layout->newline);
    qs_append(out, layout->indent);
    for (int i = 0; i < depth; i++) {
        qs_append(out, layout->step);
    }
}

static void append_member(Buffer *out, const char *key, const Json *value, const Layout *layout,
                          int depth);

// With no layout, on one line.
static void append_container(Buffer *out, const Json *value, const Layout *layout, int depth) {
    qs_append_text(out, value->kind == JSON_LIST ? "[" : "{");
    JSON_EACH (member, value) {
        if (layout) {
            break_line(out, layout, depth + 1);
        }
        append_member(out, value->kind == JSON_LIST ? NULL : member->key, member, layout,
                      depth + 1);
        qs_append_text(out, member->next ? (layout ? "," : ", ") : "");
    }
    if (layout && value->first) {
        break_line(out, layout, depth);
    }
    qs_append_text(out, value->kind == JSON_LIST ? "]" : "}");
}

// Entries are what grows, so they get a line each from the start: a later edit moves nothing.
static bool holds_entries(const Json *container) {
    JSON_EACH (member, container) {
        if (member->kind == JSON_DICTIONARY) {
            return true;
        }
    }
    return false;
}

static void append_member(Buffer *out, const char *key, const Json *value, const Layout *layout,
                          int depth) {
    size_t line_start = out->bytes.count;
    if (key) {
        append_string(out, slice_of(key));
        qs_append_text(out, ": ");
    }
    uint32_t value_start = out->bytes.count;
    if (value->kind == JSON_TEXT) {
        append_string(out, (Slice){value->text, value->length});
    } else if (value->kind == JSON_BOOLEAN) {
        qs_append_text(out, value->text[0] == '1' ? "true" : "false");
    } else if (!json_is_container(value)) {
        qs_append_text(out, value->kind == JSON_NULL ? "null" : value->text);
    } else {
        append_container(out, value, NULL, depth);
        size_t indent = layout ? layout->indent.length + (size_t)depth * layout->step.length : 0;
        if (layout &&
            (holds_entries(value) || indent + out->bytes.count - line_start > LINE_WIDTH)) {
            out->bytes.count = value_start;
            append_container(out, value, layout, depth);
        }
    }
}

Slice qs_json_member_text(Arena *arena, const char *key, const Json *value, Layout layout) {
    Buffer out = {.allocator = &arena->allocator};
    append_member(&out, key, value, &layout, 0);
    return buffer_slice(&out);
}
