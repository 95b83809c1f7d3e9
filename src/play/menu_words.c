#include "play/runner.h"

const char *qs_menu_command(qs_Menu menu) {
    static const char *const words[] = {"move", "interact", "use", "choose"};
    return words[menu];
}
