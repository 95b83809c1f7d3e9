// SDL's keyboard, mouse, fingers and gamepads, passed on to the view.
#pragma once

#include "view/view.h"

#include <SDL.h>

// `screen` says how the window's points map to the view's pixels.
void pass_on_event(View *view, const SDL_Event *event, const FrameDef *screen);

// Closes the gamepads that pass_on_event has opened.
void close_pads(void);

// Tells the view what is on the keys.
void pass_on_layout(View *view);
