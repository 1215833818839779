/* The list of commands. */
#include "commands/commands.h"

const struct command *const all_commands[] = {
#define COMMAND(name) &command_##name,
#include "commands/commands.def"
#undef COMMAND
    NULL,
};
