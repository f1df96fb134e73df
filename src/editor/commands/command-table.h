/* The rows behind commands.h. */
#pragma once

#include "editor/commands/command.h"

/* Ends with a row that has no name. */
extern const Command command_table[];
