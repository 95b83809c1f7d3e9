// What the bot found, as `balance --json` and the editor give it.
#pragma once

#include "app/json_writer.h"
#include "play/workshop/balance.h"

// As members of the open object.
void write_balance(JsonWriter *json, const Balance *balance);
