// Playing in a window, and taking screenshots. These exist only if QUESTSMITH_WINDOW is defined.
#pragma once

#include "app/script.h"
#include "app/sitting/sitting.h"
#include "view/view.h"

typedef struct Window Window;

// NULL if there is no display, or no window can be made on it; *failure then says why.
Window *open_window(Sitting *sitting, const char **failure);

// Handles waiting input, lets the seconds pass, and shows a frame. False once the player has quit.
bool step_window(Window *window, double seconds);

// Steps in real time, until the player quits.
void run_window(Window *window);

View *window_view(Window *window);
void close_window(Window *window);

// Plays the script, and then writes how the game looks as a PNG file.
ExitStatus play_script_for_screenshot(ScriptDef script, const char *path);
