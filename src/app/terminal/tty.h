// The terminal as a whole screen, with keys read one by one. However the program ends or is
// suspended, the terminal is first put back as it was.
#pragma once

#include "app/app.h"

// Other keys are their byte.
typedef enum Key {
    KEY_ENTER = '\n',
    KEY_ESCAPE = 27,
    KEY_BACKSPACE = 127,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_REDRAW, // the screen was resized or resumed, or the key isn't one of these
    KEY_NONE,   // the wait ran out
    KEY_CLOSED,
} Key;

#define KEY_CONTROL(letter) ((letter) - 'A' + 1)

typedef struct ScreenSize {
    int columns, rows;
} ScreenSize;

// False if standard input isn't a terminal.
bool open_tty(void);
void close_tty(void);

// Of standard output: 80 by 24 if it has none.
ScreenSize screen_size(void);

// A negative wait has no end.
int read_key(int milliseconds);
