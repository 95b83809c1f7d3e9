#include "base/codes.h"

enum { SEVERITY_WARNING, SEVERITY_ERROR };

static const CodeInfo codes[] = {
#define X(name, id, severity, help) {id, SEVERITY_##severity, help},
    DIAGNOSTIC_CODES(X)
#undef X
};

const CodeInfo *qs_code_info(Code code) {
    return &codes[code];
}
