// Collects what is wrong with a game, and turns it into diagnostics with their source lines.
#include "compiler/read/project.h"

#include "base/limits.h"

#include <utf8proc.h>

enum {
    EXCERPT_BEFORE = 60,
    EXCERPT_AFTER = 40,
    LONGEST_TEXT = 600,
    PROBLEMS_WITH_SUGGESTIONS = 100
};

// A message may quote a name of any length.
static const char *shortened(Project *project, const char *text) {
    size_t length = LONGEST_TEXT;
    if (strlen(text) <= length) {
        return text;
    }
    while (is_continuation_byte(text[length])) {
        length--;
    }
    return qs_format(&project->arena, "%.*s…", (int)length, text);
}

Problem *qs_report(Project *project, Code code, Place place, const char *format, ...) {
    bool is_error = qs_code_info(code)->is_error;
    uint32_t *count = is_error ? &project->error_count : &project->warning_count;
    if (*count > MAX_DIAGNOSTICS) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *text = shortened(project, qs_format_list(&project->arena, format, arguments));
    va_end(arguments);

    Slice key = slice_of(qs_format(&project->arena, "%u %s", place, text));
    uint32_t *seen = qs_table_slot(&project->problems_seen, &project->arena, key);
    if (*seen != NONE) {
        return NULL;
    }
    *seen = 1;
    if (++*count > MAX_DIAGNOSTICS) {
        text = qs_format(&project->arena, "%s (and no more %s are listed, after %d)", text,
                         is_error ? "errors" : "warnings", MAX_DIAGNOSTICS);
    }
    ARENA_PUSH(&project->arena, project->problems,
               (Problem){code, place, project->problems.count, text, NULL});
    return &project->problems.items[project->problems.count - 1];
}

void qs_word_for_form(Project *project, Problem *problem, const char *format, ...) {
    if (problem) {
        va_list arguments;
        va_start(arguments, format);
        problem->in_form = shortened(project, qs_format_list(&project->arena, format, arguments));
        va_end(arguments);
    }
}

const char *qs_place_text(Project *project, Place place) {
    qs_Where where = qs_where(project, place);
    return where.file ? qs_format(&project->arena, "%s:%u", where.file, where.line)
                      : "the engine itself";
}

bool qs_wants_suggestions(const Project *project) {
    return project->problems.count < PROBLEMS_WITH_SUGGESTIONS;
}

// Returns the width. Control characters become spaces, so that the caret lines up.
static uint32_t append_printable(Buffer *buffer, Slice text) {
    uint32_t width = 0;
    while (text.length > 0) {
        utf8proc_int32_t point;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.data,
                                                 (utf8proc_ssize_t)text.length, &point);
        bool printable = size > 0 && utf8proc_category(point) != UTF8PROC_CATEGORY_CC;
        qs_append(buffer, printable ? (Slice){text.data, (size_t)size} : slice_of(" "));
        width += printable ? (uint32_t)utf8proc_charwidth(point) : 1;
        text = slice_from(text, (size_t)MAX(size, 1));
    }
    return width;
}

static bool ends_line(char c) {
    return c == '\0' || c == '\n' || c == '\r';
}

void qs_add_excerpt(const Project *project, Arena *arena, Place place, qs_Diagnostic *diagnostic) {
    const Source *source = qs_source_at(project, place);
    if (!source) {
        return;
    }
    const char *at = source->text.data + MIN(place - source->start, source->text.length);
    const char *start = at;
    while (start > source->text.data && start[-1] != '\n' &&
           (at - start < EXCERPT_BEFORE || is_continuation_byte(*start))) {
        start--;
    }
    const char *end = at;
    while (!ends_line(*end) &&
           (end - start < EXCERPT_BEFORE + EXCERPT_AFTER || is_continuation_byte(*end))) {
        end++;
    }

    Buffer excerpt = {.allocator = &arena->allocator};
    bool cut = start > source->text.data && start[-1] != '\n';
    diagnostic->caret = append_printable(&excerpt, slice_of(cut ? "…" : ""));
    diagnostic->caret += append_printable(&excerpt, slice_between(start, at));
    append_printable(&excerpt, slice_between(at, end));
    qs_append_text(&excerpt, ends_line(*end) ? "" : "…");
    diagnostic->excerpt = qs_buffer_text(&excerpt);
}

static int compare_problems(const void *left, const void *right) {
    const Problem *a = left;
    const Problem *b = right;
    return a->place != b->place ? ORDER_OF(a->place, b->place) : ORDER_OF(a->order, b->order);
}

qs_Diagnostic *qs_project_diagnostics(Project *project, size_t *count) {
    LIST_SORT(project->problems, compare_problems);
    qs_Diagnostic *diagnostics =
        ARENA_ARRAY(&project->arena, qs_Diagnostic, project->problems.count);
    for (uint32_t i = 0; i < project->problems.count; i++) {
        const Problem *problem = &project->problems.items[i];
        const CodeInfo *info = qs_code_info(problem->code);
        diagnostics[i] = (qs_Diagnostic){
            info->is_error, info->id, problem->text, qs_where(project, problem->place), "", 0};
        qs_add_excerpt(project, &project->arena, problem->place, &diagnostics[i]);
    }
    *count = project->problems.count;
    return diagnostics;
}
