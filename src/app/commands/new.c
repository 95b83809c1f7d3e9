#include "app/command.h"
#include "app/files.h"
#include "app/output.h"
#include "base/hash.h"
#include "compiler/read/unicode.h"
#include "edit/drafts.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// The files under templates/ and schema/, from cmake/Embed.cmake.
extern const qs_File template_files[];
extern const qs_File schema_files[];

static Slice template_of(const qs_File *file) {
    return (Slice){file->path, strcspn(file->path, "/")};
}

static ExitStatus refuse_template(const Arguments *arguments, const char *name) {
    Buffer known = {.allocator = &arguments->arena->allocator};
    Suggestion suggestion = {.written = slice_of(name)};
    for (const qs_File *file = template_files; file->path; file++) {
        if (strcmp(slice_end(template_of(file)), "/game.json") == 0) {
            const char *template = qs_copy_text(arguments->arena, template_of(file));
            qs_suggestion_offer(&suggestion, template);
            qs_append_format(&known, "%s%s", known.bytes.count ? ", " : "", template);
        }
    }
    return misuse(arguments, "'%s' isn't one of the templates (%s)%s", name, qs_buffer_text(&known),
                  qs_suggestion_text(arguments->arena, &suggestion));
}

// The folder's name helps people to find the saves. A note allows any letters and digits.
static const char *unique_tag(Arena *arena, const char *folder) {
    enum { LONGEST_STEM = 12 };
    char stem[LONGEST_STEM + 1] = {0};
    size_t length = 0;
    for (const char *at = name_of(real_path(arena, folder)); *at && length < LONGEST_STEM; at++) {
        if (is_digit(*at) || (ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'z')) {
            stem[length++] = (char)toupper(*at);
        }
    }
    uint64_t chance = 0;
    if (getentropy(&chance, sizeof chance) != 0) {
        chance = hash_add((uint64_t)time(NULL), (uint64_t)getpid());
    }
    return qs_format(arena, "%s%016" PRIX64, stem, chance);
}

// The tag goes on a line after the title's. A template has none, or its copies would share it.
static Slice with_tag(Arena *arena, Slice game, const char *tag) {
    const char *text = qs_copy_text(arena, game);
    const char *title = strstr(text, "\"Title\"");
    size_t at = qs_next_line(game, title ? (size_t)(title - text) : 0);
    const char *line = qs_format(arena, "  \"Save File Tag\": \"%s\",\n", tag);
    return qs_spliced(arena, game, at, at, slice_of(line));
}

// Writes all of the files or none.
static ExitStatus write_files(Arena *arena, const qs_File *files, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        struct stat status;
        if (lstat(files[i].path, &status) == 0) {
            return complain(STATUS_UNREADABLE, "'%s' already exists, so nothing was written",
                            files[i].path);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!make_folders(arena, folder_of(arena, files[i].path)) ||
            !create_file(files[i].path, (Slice){files[i].bytes, files[i].size})) {
            complain(STATUS_FAILED, "can't write '%s': %s", files[i].path, strerror(errno));
            while (i > 0) {
                unlink(files[--i].path);
            }
            return STATUS_FAILED;
        }
    }
    return STATUS_FINE;
}

static ExitStatus start_game(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    const char *folder = arguments->operands[0];
    const char *name =
        has_flag(arguments, "--template") ? flag_value(arguments, "--template") : "story";
    if (folder[0] == '\0') {
        return misuse(arguments, "the folder's name is empty");
    }
    LIST(qs_File) files = {0};
    for (const qs_File *file = template_files; file->path; file++) {
        if (qs_is_word(template_of(file), name)) {
            const char *path = qs_format(arena, "%s%s", folder, slice_end(template_of(file)));
            Slice bytes = {file->bytes, file->size};
            if (strcmp(slice_end(template_of(file)), "/game.json") == 0) {
                bytes = with_tag(arena, bytes, unique_tag(arena, folder));
            }
            ARENA_PUSH(arena, files, (qs_File){path, bytes.data, bytes.length});
        }
    }
    if (files.count == 0) {
        return refuse_template(arguments, name);
    }
    ARENA_PUSH(arena, files,
               (qs_File){qs_format(arena, "%s/%s", folder, schema_files->path), schema_files->bytes,
                         schema_files->size});
    ExitStatus status = write_files(arena, files.items, files.count);
    if (status == STATUS_FINE) {
        const char *quote = strchr(folder, ' ') ? "\"" : "";
        print(
            stdout,
            "Started a new game. Open %s/game.json in a text editor, and see each change with:\n\n"
            "  questsmith play %s%s%s --watch\n",
            folder, quote, folder, quote);
    }
    return status;
}

const Command new_command = {
    .name = "new",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Start a small game of your own in a folder",
    .details = "No file is ever overwritten.",
    .flags = {{"--template", "NAME", .help = "the kind of game (default story)"}},
    .run = start_game,
};
