// Takes in a file's bytes as text, and turns places back into lines and columns.
#include "compiler/read/project.h"

#include "base/limits.h"
#include "compiler/read/unicode.h"

enum { MARK_SPACING = 64 };

static void jump_out(void *context) {
    longjmp(((Project *)context)->out_of_memory, 1);
}

void qs_project_init(Project *project, qs_Allocator allocator) {
    *project = (Project){0};
    qs_arena_init(&project->arena, allocator);
    project->arena.on_failure = jump_out;
    project->arena.failure_context = project;
}

static LineMark advance(LineMark mark, const char *from, const char *to) {
    for (const char *end; (end = memchr(from, '\n', (size_t)(to - from))); from = end + 1) {
        mark = (LineMark){mark.line + 1, 1};
    }
    while (from < to) {
        bool is_word = to - from >= (ptrdiff_t)sizeof(uint64_t) && is_ascii_word(from);
        mark.column += is_word ? sizeof(uint64_t) : !is_continuation_byte(*from);
        from += is_word ? sizeof(uint64_t) : 1;
    }
    return mark;
}

static Source *add_source(Project *project, const char *path, Slice text, Place start) {
    char *copy = qs_arena_allocate(&project->arena, text.length + 1);
    qs_copy_bytes(copy, text.data, text.length);
    for (char *at = copy; (at = strchr(at, '\r')); at++) {
        if (at[1] != '\n') {
            *at = '\n';
        }
    }
    Source *source = ARENA_NEW(&project->arena, Source);
    *source = (Source){.path = qs_copy_text(&project->arena, slice_of(path)),
                       .text = {copy, text.length},
                       .start = start};
    source->marks = ARENA_ARRAY(&project->arena, LineMark, text.length / MARK_SPACING + 1);
    source->marks[0] = (LineMark){1, 1};
    for (size_t i = 0; i < text.length / MARK_SPACING; i++) {
        source->marks[i + 1] =
            advance(source->marks[i], copy + i * MARK_SPACING, copy + (i + 1) * MARK_SPACING);
    }
    ARENA_PUSH(&project->arena, project->sources, source);
    return source;
}

const Source *qs_project_add(Project *project, const char *path, Slice bytes) {
    const Source *last =
        project->sources.count ? project->sources.items[project->sources.count - 1] : NULL;
    Place start = last ? last->start + (Place)last->text.length + 1 : 1;
    if (start + bytes.length > MAX_GAME_BYTES) {
        qs_report(project, CODE_LIMIT, 0,
                  "with %s, the game's files pass the limit of 2000 MB in all", path);
        return NULL;
    }
    if (slice_starts_with(bytes, "\uFEFF")) {
        bytes = slice_from(bytes, 3);
    }

    // A zero byte is valid UTF-8, but in a text file it means UTF-16.
    size_t valid = qs_valid_utf8_length((Slice){bytes.data, strnlen(bytes.data, bytes.length)});
    const Source *source = add_source(project, path, (Slice){bytes.data, valid}, start);
    if (valid < bytes.length) {
        qs_report(project, CODE_ENCODING, start + (Place)valid,
                  "this file isn't UTF-8 text (byte 0x%02X); its encoding may be UTF-16 or "
                  "Windows-1252, so save it again as UTF-8",
                  (unsigned char)bytes.data[valid]);
        return NULL;
    }
    return source;
}

const Source *qs_source_at(const Project *project, Place place) {
    uint32_t low = 0;
    for (uint32_t high = project->sources.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (project->sources.items[middle]->start <= place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? project->sources.items[low - 1] : NULL;
}

qs_Where qs_where(const Project *project, Place place) {
    const Source *source = qs_source_at(project, place);
    if (!source) {
        return (qs_Where){0};
    }
    size_t offset = MIN(place - source->start, source->text.length);
    const char *at = source->text.data + offset;
    LineMark mark = advance(source->marks[offset / MARK_SPACING], at - offset % MARK_SPACING, at);
    return (qs_Where){source->path, mark.line, mark.column};
}
