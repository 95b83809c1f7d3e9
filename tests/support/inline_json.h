#pragma once

// JSON without escaped quotes, on one line. The formatter leaves a macro of this name alone.
#define STRINGIZE(...) #__VA_ARGS__

// A game that starts in a Hall with these version keys, after `others`: more top-level keys, each
// followed by a comma.
#define HALL(others, keys)                                                                         \
    "{" others "\"Location Dictionary\": {\"Hall\": {" keys "}, \"Yard\": {\"Move\": {\"In\": "    \
    "\"~~~Hall\"}}}}"
