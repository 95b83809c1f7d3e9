#include "compiler/read/json_faults.h"

size_t qs_json_skip_blanks(Slice text, size_t at) {
    while (at < text.length) {
        char c = text.data[at];
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            at++;
        } else if (c == '/' && text.data[at + 1] == '/') {
            at += strcspn(text.data + at, "\n");
        } else if (c == '/' && text.data[at + 1] == '*' && strstr(text.data + at + 2, "*/")) {
            at = (size_t)(strstr(text.data + at + 2, "*/") + 2 - text.data);
        } else {
            break;
        }
    }
    return at;
}

static bool is_curly_quote(const char *at) {
    Slice text = {at, strnlen(at, 3)};
    return slice_starts_with(text, "“") || slice_starts_with(text, "”") ||
           slice_starts_with(text, "„") || slice_starts_with(text, "‘") ||
           slice_starts_with(text, "’");
}

// A curly double quote that is followed as a closing quote would be: it was meant to end the text.
static size_t find_curly_closer(Slice text, size_t start, size_t end) {
    for (size_t at = start; at < end; at++) {
        Slice rest = slice_from(text, at);
        if (slice_starts_with(rest, "”") || slice_starts_with(rest, "“")) {
            size_t next = qs_json_skip_blanks(text, at + 3);
            bool separated = text.data[next] == ',' || text.data[next] == ':';
            next = separated ? qs_json_skip_blanks(text, next + 1) : next;
            if (strchr(separated ? "\"{[" : "}]", text.data[next]) ||
                (separated && is_curly_quote(text.data + next))) {
                return at;
            }
        }
    }
    return SIZE_MAX;
}

static JsonFault curly_fault(size_t at) {
    return (JsonFault){CODE_CURLY_QUOTES, at,
                       "a curly quote stands where JSON needs a straight one (\"); turn off smart "
                       "quotes in your editor"};
}

static JsonFault syntax_fault(size_t at, const char *text) {
    return (JsonFault){CODE_JSON_SYNTAX, at, text};
}

// Its text is NULL if the string is well formed.
static JsonFault check_string(Slice text, size_t start) {
    for (size_t at = start + 1;; at++) {
        unsigned char c = (unsigned char)text.data[at];
        if (c == '"') {
            return syntax_fault(start, NULL);
        }
        if (c == '\0' || c == '\n' || c == '\r') {
            size_t curly = find_curly_closer(text, start, at);
            return curly != SIZE_MAX
                       ? curly_fault(curly)
                       : syntax_fault(start, "this text has no closing quote on its line; for a "
                                             "line break inside text, write \\n");
        }
        if (c < ' ') {
            return syntax_fault(
                at, "text can't hold a tab or another control character; for a tab, write \\t");
        }
        if (c == '\\') {
            char escaped = text.data[++at];
            bool known = escaped == 'u' ? strspn(text.data + at + 1, "0123456789abcdefABCDEF") >= 4
                                        : escaped && strchr("\"\\/bfnrt", escaped);
            if (!known) {
                return syntax_fault(
                    at - 1,
                    "this backslash starts no known escape; for a backslash itself, write \\\\");
            }
        }
    }
}

static JsonFault explain_closer(Arena *arena, char closer, size_t at,
                                const JsonProgress *progress) {
    if (progress->after_key) {
        return syntax_fault(at, "the key before this has no value");
    }
    if (!progress->opener) {
        return syntax_fault(at, qs_format(arena, "this '%c' closes nothing", closer));
    }
    return syntax_fault(at, qs_format(arena, "this '%c' doesn't match the '%c' on line %u", closer,
                                      progress->opener, progress->opener_line));
}

static JsonFault explain_token(Slice text, size_t at, bool separated,
                               const JsonProgress *progress) {
    char c = text.data[at];
    if (qs_space_length(slice_from(text, at)) > 0) {
        return syntax_fault(at, "this is a no-break or other special space; JSON allows only plain "
                                "spaces outside quotes");
    }
    if (c == '/' && text.data[at + 1] == '*') {
        return syntax_fault(at, "this comment is never closed with */");
    }
    if (slice_starts_with(slice_from(text, at), "\\rtf")) {
        return syntax_fault(at, "this file is rich text (RTF); save it again as plain text");
    }
    if (slice_starts_with(slice_from(text, at), "```")) {
        return syntax_fault(at, "this Markdown fence isn't part of the JSON; remove its line");
    }
    if (c == '\'') {
        return syntax_fault(at, "JSON needs double quotes (\"), not single ones");
    }
    if (progress->after_value && !progress->opener) {
        return syntax_fault(at,
                            "the JSON has ended before this; is there a closing bracket too many?");
    }
    if (progress->after_key && !separated) {
        return syntax_fault(at, "a ':' is missing after the key");
    }
    if (progress->after_value && !separated) {
        bool touches_string =
            at == progress->good_end && progress->last_string != SIZE_MAX && c != '"';
        return touches_string && c != ':'
                   ? syntax_fault(
                         at - 1,
                         "this quote ends the text early; for a quote inside text, write \\\"")
                   : syntax_fault(progress->good_end, "a comma is missing here");
    }
    if (c == ',') {
        return syntax_fault(at, "there is nothing before this comma");
    }
    JsonFault fault = c == '"' ? check_string(text, at) : syntax_fault(at, NULL);
    if (!fault.text) {
        bool wants_key = progress->opener == '{' && !progress->after_key;
        fault.text = wants_key ? "a key in double quotes belongs here"
                               : "this isn't a JSON value; text needs double quotes around it";
    }
    return fault;
}

JsonFault qs_json_explain(Arena *arena, Slice text, const JsonProgress *progress) {
    size_t separator = qs_json_skip_blanks(text, progress->good_end);
    bool separated = progress->after_key
                         ? text.data[separator] == ':'
                         : progress->after_value && progress->opener && text.data[separator] == ',';
    size_t at = separated ? qs_json_skip_blanks(text, separator + 1) : separator;
    char c = text.data[at];

    if (is_curly_quote(text.data + at)) {
        return curly_fault(at);
    }
    if ((c == '}' || c == ']') && separated && progress->after_value) {
        return (JsonFault){
            CODE_TRAILING_COMMA, separator,
            "JSON doesn't allow a trailing comma before a closing bracket; remove it"};
    }
    if (!separated && progress->last_string != SIZE_MAX) {
        size_t curly = find_curly_closer(text, progress->last_string, progress->good_end);
        if (curly != SIZE_MAX) {
            return curly_fault(curly);
        }
    }
    if (c == '\0') {
        return syntax_fault(
            progress->good_end,
            progress->opener
                ? qs_format(arena, "the file ends here, but the '%c' on line %u is never closed",
                            progress->opener, progress->opener_line)
                : "the file is empty");
    }
    return c == '}' || c == ']' ? explain_closer(arena, c, at, progress)
                                : explain_token(text, at, separated, progress);
}
