#include "app/terminal/tty.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

// The other screen and no wrapping at the edge; and the way back, with the cursor shown.
#define ENTER_SCREEN "\033[?1049h\033[?7l"
#define LEAVE_SCREEN "\033[0m\033[?7h\033[?25h\033[?1049l"

// How long after Escape the rest of a key's code may take to arrive.
enum { ESCAPE_MILLISECONDS = 40 };

static struct termios original;
static volatile sig_atomic_t is_open;
static volatile sig_atomic_t needs_redraw;

// This and the next two are safe in a signal handler.
static void send_codes(const char *codes) {
    ssize_t written = write(STDOUT_FILENO, codes, strlen(codes));
    (void)written; // a terminal that has gone needs no more
}

static void enter(void) {
    struct termios raw = original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_iflag = (raw.c_iflag & ~(tcflag_t)IXON) | ICRNL;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    send_codes(ENTER_SCREEN);
    is_open = true;
}

void close_tty(void) {
    if (is_open) {
        is_open = false;
        send_codes(LEAVE_SCREEN);
        tcsetattr(STDIN_FILENO, TCSANOW, &original);
    }
}

// Lets the signal do what it would have done. Only Ctrl-Z comes back from that.
static void on_leaving(int number) {
    int cause = errno;
    bool was_open = is_open;
    close_tty();
    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
    if (was_open) {
        enter();
    }
    needs_redraw = true;
    errno = cause;
}

static void on_resize(int number) {
    (void)number;
    needs_redraw = true;
}

bool open_tty(void) {
    if (tcgetattr(STDIN_FILENO, &original) != 0) {
        return false;
    }
    static const int leaving[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(leaving); i++) {
        sigaction(
            leaving[i],
            &(struct sigaction){.sa_handler = on_leaving, .sa_flags = SA_NODEFER | SA_RESTART},
            NULL);
    }
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
    atexit(close_tty);
    enter();
    return true;
}

ScreenSize screen_size(void) {
    struct winsize size;
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
    return known ? (ScreenSize){size.ws_col, size.ws_row} : (ScreenSize){80, 24};
}

// A byte, KEY_NONE, KEY_REDRAW or KEY_CLOSED.
static int read_byte(int milliseconds) {
    // With these held back until the wait begins, none can slip in after the look at the flag.
    sigset_t held, usual;
    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    sigaddset(&held, SIGTSTP);
    sigprocmask(SIG_BLOCK, &held, &usual);
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    struct timespec wait = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    int ready = needs_redraw ? -1
                             : pselect(STDIN_FILENO + 1, &input, NULL, NULL,
                                       milliseconds < 0 ? NULL : &wait, &usual);
    needs_redraw = false;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    if (ready <= 0) {
        return ready == 0 ? KEY_NONE : KEY_REDRAW;
    }
    unsigned char byte;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_CLOSED;
}

// What follows `ESC [` or `ESC O`: perhaps numbers, then a letter or `~`.
static int read_key_code(void) {
    int first = read_byte(ESCAPE_MILLISECONDS);
    int last = first;
    int length = 1;
    for (; last < '@'; length++) {
        last = read_byte(ESCAPE_MILLISECONDS);
    }
    switch (last == '~' && length == 2 ? first : last) {
    case 'A':
        return KEY_UP;
    case 'B':
        return KEY_DOWN;
    case 'C':
        return KEY_RIGHT;
    case 'D':
        return KEY_LEFT;
    case 'H':
    case '1':
    case '7':
        return KEY_HOME;
    case 'F':
    case '4':
    case '8':
        return KEY_END;
    case '5':
        return KEY_PAGE_UP;
    case '6':
        return KEY_PAGE_DOWN;
    default:
        return KEY_REDRAW;
    }
}

int read_key(int milliseconds) {
    static int held_over = KEY_NONE; // typed straight after Escape
    int byte = held_over == KEY_NONE ? read_byte(milliseconds) : held_over;
    held_over = KEY_NONE;
    if (byte != KEY_ESCAPE) {
        return byte == '\b' ? KEY_BACKSPACE : byte;
    }
    int next = read_byte(ESCAPE_MILLISECONDS);
    if (next == '[' || next == 'O') {
        return read_key_code();
    }
    held_over = next;
    return KEY_ESCAPE;
}
