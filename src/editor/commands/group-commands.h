/* The commands of the table that are about groups and parts. Each commits for itself. */
#pragma once

#include "editor/commands/command.h"

const char *command_group(const Invocation *call);
const char *command_ungroup(const Invocation *call);
const char *command_select_members(const Invocation *call);
const char *command_add_to_group(const Invocation *call);
const char *command_remove_from_group(const Invocation *call);
const char *command_update_instances(const Invocation *call);
