// One question to the player, with what they need to answer it. menus.c asks; screen.c and plain.c
// each show it in their own way.
#pragma once

#include "app/line_reader.h"
#include "app/terminal/session.h"

typedef struct Entry {
    const char *label;
    const char *detail; // shown faintly beside it; optional
    int meaning;        // for whoever asks
} Entry;

typedef enum PageKind {
    PAGE_MENU,
    PAGE_SUBMENU, // it has a way back, and repeats the text of the page before
    PAGE_TITLE,
    PAGE_LEVEL, // the map, and a prompt for commands
    PAGE_NAME,  // a prompt for a name
} PageKind;

// Each text is optional.
typedef struct Page {
    PageKind kind;
    const char *heading;
    Style heading_style;
    const char *text;
    const char *question;
    const char *remark; // stands between the question and the entries
    LIST(Entry) entries;
    uint32_t selected;
} Page;

typedef enum AnswerKind {
    ANSWER_ENTRY,
    ANSWER_LINE, // a command or a name
    ANSWER_BACK,
    ANSWER_QUIT,
    ANSWER_NONE, // ask anew: the game was edited, or the reply was no answer
} AnswerKind;

typedef struct Answer {
    AnswerKind kind;
    int meaning;
    const char *line;
} Answer;

// The arena need last only as long as the answer.
Answer ask_on_screen(Session *session, Arena *arena, const Page *page);

// What plain lines keep from one question to the next. Start it zeroed.
typedef struct PlainLines {
    LineReader input;
    uint64_t last_page; // a hash, so that a page isn't read out again for nothing
} PlainLines;

Answer ask_plainly(PlainLines *plain, Session *session, Arena *arena, const Page *page);
