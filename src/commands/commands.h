/* Every command. Each is a `struct command` in a file of this folder, and a line in
 * commands.def. */
#ifndef NLDP_COMMANDS_COMMANDS_H
#define NLDP_COMMANDS_COMMANDS_H

#include "lang/command/command.h"

#define COMMAND(name) extern const struct command command_##name;
#include "commands/commands.def"
#undef COMMAND

/* All the commands in alphabetical order, and then NULL. */
extern const struct command *const all_commands[];

#endif
