// file = {row}
// row  = block {block}, where an indented line goes on with the row above
#include "compiler/scripts/rows.h"

#include "compiler/code/scanner.h"

static const char *line_end(const char *at) {
    return at + strcspn(at, "\n");
}

static bool is_indented(const char *line, const char *end) {
    return qs_space_length(slice_between(line, end)) > 0;
}

// Gives where to go on.
static const char *read_block(Project *project, ScriptFile *file, const char *opener) {
    const char *end = slice_end(file->source->text);
    for (const char *at = opener + 1;
         at < end && *at != '[' && (*at != '\n' || is_indented(at + 1, end)); at++) {
        if (*at == ']') {
            ARENA_PUSH(&project->arena, file->blocks, slice_between(opener + 1, at));
            file->rows.items[file->rows.count - 1].blocks.count++;
            return at + 1;
        }
        size_t quoted = *at == '"' ? qs_quoted_length(slice_between(at, end)) : 1;
        if (quoted == 0) {
            const char *curly = strstr(at, "”");
            bool is_curly = curly && curly < line_end(at);
            qs_report(project, is_curly ? CODE_CURLY_QUOTES : CODE_BLOCK_SYNTAX,
                      place_in(file->source, is_curly ? curly : at),
                      is_curly ? "this is a curly quote; text needs straight ones: \""
                               : "this quote is never closed on its line");
            return line_end(at);
        }
        at += quoted - 1;
    }
    qs_report(project, CODE_BLOCK_SYNTAX, place_in(file->source, opener),
              "this block is never closed with ]");
    return opener + 1 + strcspn(opener + 1, "[\n");
}

void qs_read_rows(Project *project, const Source *source, ScriptFile *file) {
    const char *end = slice_end(source->text);
    *file = (ScriptFile){.source = source};
    for (const char *at = source->text.data; at < end;) {
        size_t space = qs_space_length(slice_between(at, end));
        if (*at == '[') {
            if (file->rows.count == 0 || at[-1] == '\n') {
                ARENA_PUSH(&project->arena, file->rows, (Row){{file->blocks.count, 0}});
            }
            at = read_block(project, file, at);
        } else if (*at == '#') {
            at = line_end(at);
        } else if (space > 0) {
            at += space;
        } else {
            qs_report(
                project, CODE_BLOCK_SYNTAX, place_in(source, at),
                "this stands outside any block; a block is in [ ], and a comment starts with #");
            at += 1 + strcspn(at + 1, "[\n");
        }
    }
}
