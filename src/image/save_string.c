#include "image/save_string.h"

bool qs_split_save_string(Slice text, SaveString *parts) {
    Slice empty = {text.data, 0};
    Slice sections[4] = {empty, empty, empty, empty};
    size_t count = 0;
    for (Slice section; qs_split(&text, "%", &section); count++) {
        if (count < COUNT_OF(sections)) {
            sections[count] = section;
        }
    }
    *parts = (SaveString){empty, empty, sections[1], sections[2]};
    qs_split(&sections[0], "/", &parts->location);
    qs_split(&sections[0], "/", &parts->previous);
    return count >= 2 && count <= COUNT_OF(sections);
}
