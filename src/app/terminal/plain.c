// Pages as lines that only ever follow each other: for screen readers and pipes.
#include "app/terminal/page.h"

#include "app/terminal/level_view.h"
#include "app/terminal/tty.h"
#include "base/hash.h"

#include <stdlib.h>
#include <unistd.h>

// Only a terminal has a width to wrap to.
static void say(Arena *arena, const char *text) {
    if (!isatty(STDOUT_FILENO)) {
        print(stdout, "%s\n", text);
        return;
    }
    Lines lines = wrap(arena, text, screen_size().columns - 1);
    for (uint32_t i = 0; i < lines.count; i++) {
        print(stdout, "%s\n", lines.items[i]);
    }
}

static void tell_notices(Session *session, Arena *arena) {
    for (uint32_t i = 0; i < session->notices.count; i++) {
        say(arena, session->notices.items[i].text);
    }
    clear_notices(session);
}

static void append_line(Buffer *text, const char *line) {
    if (line && line[0]) {
        qs_append_format(text, "\n%s", line);
    }
}

static const char *page_text(Session *session, Arena *arena, const Page *page) {
    Buffer text = {.allocator = &arena->allocator};
    if (page->kind != PAGE_SUBMENU) {
        append_line(&text, page->heading);
        append_line(&text, page->kind == PAGE_LEVEL
                               ? describe_level(arena, session->game->compiled, session->play)
                               : page->text);
    }
    append_line(&text, page->question);
    append_line(&text, page->remark);
    for (uint32_t i = 0; i < page->entries.count; i++) {
        const Entry *entry = &page->entries.items[i];
        qs_append_format(&text, "\n%u. %s", i + 1, safe_line(arena, entry->label));
        if (entry->detail) {
            qs_append_format(&text, " (%s)", safe_line(arena, entry->detail));
        }
    }
    append_line(&text, page->kind == PAGE_SUBMENU ? "0. Back" : NULL);
    append_line(&text, page->kind == PAGE_LEVEL ? "Type a command, 'help' or 'menu'." : NULL);
    return qs_buffer_text(&text);
}

// False if the game was edited first.
static bool await_input(PlainLines *plain, Session *session) {
    while (is_watching(session)) {
        bool arrived = input_arrives(&plain->input, WATCH_MILLISECONDS);
        if (follow_edits(session)) {
            return false;
        }
        if (arrived) {
            break;
        }
    }
    return true;
}

// ANSWER_NONE, after saying why, if the line is no answer.
static Answer understand(PlainLines *plain, Arena *arena, const Page *page, const char *line) {
    if (page->kind == PAGE_NAME) {
        return (Answer){line[0] ? ANSWER_LINE : ANSWER_BACK, .line = line};
    }
    if (line[0] == '\0' || qs_is_word(slice_of(line), "look")) {
        plain->last_page = 0;
        return (Answer){.kind = ANSWER_NONE};
    }
    char *end;
    unsigned long number = strtoul(line, &end, 10);
    if (!is_digit(line[0]) || strspn(end, ".") < strlen(end) || page->kind == PAGE_LEVEL) {
        return (Answer){qs_is_word(slice_of(line), "back") ? ANSWER_BACK : ANSWER_LINE,
                        .line = line};
    }
    if (number == 0 && page->kind == PAGE_SUBMENU) {
        return (Answer){.kind = ANSWER_BACK};
    }
    if (number >= 1 && number <= page->entries.count) {
        return (Answer){ANSWER_ENTRY, .meaning = page->entries.items[number - 1].meaning};
    }
    say(arena, qs_format(arena, "Type a number from %d to %u.", page->kind != PAGE_SUBMENU,
                         page->entries.count));
    return (Answer){.kind = ANSWER_NONE};
}

Answer ask_plainly(PlainLines *plain, Session *session, Arena *arena, const Page *page) {
    const char *text = page_text(session, arena, page);
    uint64_t stamp = qs_hash_bytes(session->changes, slice_of(text));
    tell_notices(session, arena);
    if (stamp != plain->last_page) {
        say(arena, text);
    }
    plain->last_page = stamp;
    print(stdout, "> ");
    flush_output();

    bool answered = await_input(plain, session);
    const char *line = answered ? read_line(&plain->input) : NULL;
    if (!line || !isatty(STDIN_FILENO)) {
        print(stdout, "%s\n", line ? line : ""); // nothing else has echoed it
    }
    if (plain->input.problem) {
        complain(STATUS_UNREADABLE, "can't read the input: %s", plain->input.problem);
    }
    if (!line) {
        return (Answer){.kind = answered ? ANSWER_QUIT : ANSWER_NONE};
    }
    return understand(plain, arena, page, qs_copy_text(arena, qs_trim(slice_of(line))));
}
