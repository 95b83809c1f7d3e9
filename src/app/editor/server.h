// The editor's web server, for one person on this computer.
#pragma once

#include "app/command.h"

// Edits the game that is the command's first operand, until a signal ends it.
ExitStatus serve_editor(const Arguments *arguments, uint16_t port);
